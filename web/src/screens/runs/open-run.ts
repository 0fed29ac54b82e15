import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useFilters } from '../../parts/filters.tsx';
import { api } from '../../server/api.ts';
import { LIVE } from '../../server/cache.ts';

/** The run, with the task of the branch that the address names. Call it in a component that is keyed by the run. */
export function useRun(id: string) {
  const [{ step = '' }] = useFilters();
  const stepIndex = /^\d{1,9}$/.test(step) ? Number(step) : undefined;

  return useQuery({
    queryKey: [LIVE, 'run', id, stepIndex],
    queryFn: () => api.getRunDetail({ id, stepIndex }),
    placeholderData: keepPreviousData,
  });
}
