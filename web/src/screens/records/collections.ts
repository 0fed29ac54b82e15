import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import type { Output } from '../../../../src/doors/client/index.ts';
import { api } from '../../server/api.ts';
import { cache, LIVE } from '../../server/cache.ts';
import { SCHEMA_STALE_MS } from '../../server/lookups.ts';

export type Collection = Output<'describeCollection'>;
export type Action = Collection['actions'][number];

export function useCollection(collectionName: string) {
  return useQuery({
    queryKey: ['collection', collectionName],
    queryFn: () => api.describeCollection({ collectionName }),
    staleTime: SCHEMA_STALE_MS,
  });
}

/** Records are not live, since each read of one is an entry in the activity log. They are read again when `stamp` changes. */
export function useRereadAfter(stamp: string | undefined): void {
  const seen = useRef(stamp);

  useEffect(() => {
    if (seen.current !== undefined && seen.current !== stamp) {
      for (const key of ['record', 'related', 'startable']) cache.invalidateQueries({ queryKey: [key] });
    }
    seen.current = stamp;
  }, [stamp]);
}

export function useRecord(collectionName: string, recordId: string) {
  const subject = { collectionName, recordId };
  useRereadAfter(
    useQuery({
      queryKey: [LIVE, 'stamp', subject],
      queryFn: () => api.getRecordStamp(subject),
      enabled: recordId !== '',
    }).data?.stamp,
  );

  return useQuery({ queryKey: ['record', collectionName, recordId], queryFn: () => api.getRecord(subject) });
}
