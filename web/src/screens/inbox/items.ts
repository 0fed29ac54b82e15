import { useInfiniteQuery, useQuery } from '@tanstack/react-query';
import type { Input, Output } from '../../../../src/client/index.ts';
import type { Search } from '../../parts/filters.tsx';
import { api, type ListedRun } from '../../server/api.ts';
import { LIVE } from '../../server/cache.ts';
import { useInboxes } from '../../server/lookups.ts';
import { useMe } from '../../server/me.ts';
import { readAll } from '../../server/pages.ts';

export type Approval = Output<'decideApproval'>;
export type Item =
  { kind: 'run'; id: string; run: ListedRun } | { kind: 'approval'; id: string; approval: Approval };

/** For each inbox that has more, where its next page begins. */
type Cursors = [inbox: string, cursor: string | undefined][];

function usePendingApprovals() {
  return useQuery({
    queryKey: [LIVE, 'approvals'],
    queryFn: () => readAll((cursor) => api.listApprovals({ status: 'pending', cursor, limit: 200 })),
  });
}

export function useWaitingCount(): string | undefined {
  const { data: inboxes = [] } = useInboxes();
  const { data: approvals = [] } = usePendingApprovals();
  const total = inboxes.reduce((sum, { count }) => sum + count, approvals.length);

  return total === 0 ? undefined : `${total}${inboxes.some(({ hasMore }) => hasMore) ? '+' : ''}`;
}

async function readInboxes(cursors: Cursors, filter: Omit<Input<'listInboxRuns'>, 'name'>) {
  const pages = await Promise.all(
    cursors.map(async ([name, cursor]) => ({
      name,
      ...(await api.listInboxRuns({ ...filter, name, cursor, order: 'oldest' })),
    })),
  );

  return {
    runs: pages.flatMap(({ items }) => items),
    rest: pages.flatMap(({ name, nextCursor }): Cursors => (nextCursor === null ? [] : [[name, nextCursor]])),
  };
}

/** A run whose branches wait in several inboxes is listed by each. */
function withoutRepeats(runs: ListedRun[]): ListedRun[] {
  const oldestBranchLast = [...runs].sort((one, other) => other.stepIndex - one.stepIndex);
  const kept = new Map(oldestBranchLast.map((run) => [run.id, run]));

  return runs.filter((run) => kept.get(run.id) === run);
}

function createdAt(item: Item): string {
  return item.kind === 'run' ? item.run.createdAt : item.approval.createdAt;
}

/** The parked runs of the chosen inboxes and the open approval requests, as one list with the oldest first. */
export function useItems({ inbox, show, workflowId }: Search) {
  const me = useMe();
  const inboxes = useInboxes();
  const approvals = usePendingApprovals();
  const chosen = inbox ? [inbox] : inboxes.data?.map(({ name }) => name);
  const names = show === 'approvals' ? [] : chosen;
  const filter = {
    workflowId,
    status: show === 'failed' ? ('failed' as const) : undefined,
    assigneeId: show === 'mine' ? me.id : undefined,
  };

  const runs = useInfiniteQuery({
    queryKey: [LIVE, 'inbox-runs', names, filter],
    queryFn: ({ pageParam }) => readInboxes(pageParam, filter),
    initialPageParam: (names ?? []).map((name) => [name, undefined]) as Cursors,
    getNextPageParam: ({ rest }) => (rest.length > 0 ? rest : undefined),
    enabled: names !== undefined,
  });

  const hasApprovals = show === 'approvals' || !(show || inbox || workflowId);
  const items: Item[] = [
    ...withoutRepeats(runs.data?.pages.flatMap((page) => page.runs) ?? []).map(
      (run): Item => ({ kind: 'run', id: String(run.id), run }),
    ),
    ...((hasApprovals && approvals.data) || []).map(
      (approval): Item => ({ kind: 'approval', id: String(approval.id), approval }),
    ),
  ];

  return {
    ...runs,
    data: runs.data && approvals.data && items.sort((a, b) => createdAt(a).localeCompare(createdAt(b))),
    error: inboxes.error ?? runs.error ?? approvals.error,
    refetch: () => Promise.all([inboxes.refetch(), approvals.refetch(), runs.refetch()]),
  };
}

function branchOf({ workflowHistory, stepIndex }: ListedRun): string | undefined {
  const hasBranches = workflowHistory.some(({ stepDefinition }) => stepDefinition.taskType === 'parallel');

  return hasBranches ? String(stepIndex) : undefined;
}

export function selectionOf(item: Item): Search {
  const step = item.kind === 'run' ? branchOf(item.run) : undefined;

  return { run: undefined, approval: undefined, [item.kind]: item.id, step };
}
