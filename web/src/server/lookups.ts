import { queryOptions, useQuery } from '@tanstack/react-query';
import { api } from './api.ts';
import { LIVE, type POLLED } from './cache.ts';
import { readAll } from './pages.ts';

const RARELY_CHANGES = { staleTime: 30_000 };
export const SCHEMA_STALE_MS = 300_000;

export const COLLECTIONS = queryOptions({
  queryKey: ['collections'],
  queryFn: async () => (await api.listCollections()).items,
  staleTime: SCHEMA_STALE_MS,
});

export function useCollections() {
  return useQuery(COLLECTIONS);
}

export function useWorkflows(polling?: typeof POLLED) {
  return useQuery({
    ...polling,
    queryKey: ['workflows'],
    queryFn: () => readAll((cursor) => api.browseWorkflows({ cursor, limit: 200 })),
  });
}

export function useInboxes() {
  return useQuery({ queryKey: [LIVE, 'inboxes'], queryFn: async () => (await api.listInboxes()).items });
}

export function useTeammates() {
  return useQuery({
    queryKey: ['teammates'],
    queryFn: async () => (await api.listTeammates()).items,
    ...RARELY_CHANGES,
  });
}

export function useRolesAndTeams() {
  return useQuery({
    queryKey: ['roles-and-teams'],
    queryFn: () => api.getRolesAndTeams(),
    ...RARELY_CHANGES,
  });
}
