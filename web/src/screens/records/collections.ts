import { useQuery } from '@tanstack/react-query';
import type { Output } from '../../../../src/client/index.ts';
import { api } from '../../server/api.ts';

export type Collection = Output<'describeCollection'>;
export type Action = Collection['actions'][number];

const SCHEMA_STALE_MS = 300_000;

export function useCollections() {
  return useQuery({
    queryKey: ['collections'],
    queryFn: async () => (await api.listCollections()).items,
    staleTime: SCHEMA_STALE_MS,
  });
}

export function useCollection(collectionName: string) {
  return useQuery({
    queryKey: ['collection', collectionName],
    queryFn: () => api.describeCollection({ collectionName }),
    staleTime: SCHEMA_STALE_MS,
  });
}

/** Not live: each read of a record is an entry in the activity log. */
export function useRecord(collectionName: string, recordId: string) {
  return useQuery({
    queryKey: ['record', collectionName, recordId],
    queryFn: () => api.getRecord({ collectionName, recordId }),
  });
}
