import { useQuery } from '@tanstack/react-query';
import { CountersignError, type Input, type Output } from '../../../../src/doors/client/index.ts';
import type { Search } from '../../parts/filters.tsx';
import { api } from '../../server/api.ts';
import { LIVE } from '../../server/cache.ts';
import { useInboxes } from '../../server/lookups.ts';
import { readAll, usePages } from '../../server/pages.ts';
import { countInDigits } from '../../wording/names.ts';

export type Approval = Output<'listApprovals'>['items'][number];

/** A task or, in the view of one's own requests, a request that may have been decided. */
export type Item = Omit<Output<'searchTasks'>['items'][number], 'status'> & {
  status: 'waiting' | Approval['status'];
};

export function useWaitingCount(): string | undefined {
  const { data: inboxes = [] } = useInboxes();
  const { data: requests } = useQuery({
    queryKey: [LIVE, 'approvals'],
    queryFn: () => api.listApprovals({ status: 'pending' }),
  });
  const total = inboxes.reduce((sum, { count }) => sum + count, requests?.items.length ?? 0);

  return total === 0
    ? undefined
    : `${countInDigits(total)}${requests?.nextCursor || inboxes.some(({ hasMore }) => hasMore) ? '+' : ''}`;
}

function itemOf({
  id,
  status,
  title,
  url,
  actionName,
  collectionName,
  recordIds,
  recordLabel,
  createdAt,
}: Approval): Item {
  return {
    kind: 'approval',
    approvalRequestId: String(id),
    status,
    title,
    url,
    actionName: actionName || undefined,
    collectionName,
    recordId: recordIds.length === 1 ? recordIds[0] : undefined,
    recordLabel,
    since: createdAt,
    isOverdue: false,
    isApproval: true,
  };
}

export function useItems({ inbox, show, workflowId, search, order }: Search) {
  const filter = { inbox, show, workflowId, search, order } as Input<'searchTasks'>;

  return usePages<Item>([LIVE, 'tasks', filter], async (cursor) => {
    if (show !== 'requested') return api.searchTasks({ ...filter, cursor });

    const waiting = cursor ? [] : await readAll((next) => api.searchTasks({ show, cursor: next }));
    const { items, nextCursor } = await api.listApprovals({ mine: true, cursor });

    return { items: [...waiting.filter(({ kind }) => kind === 'run'), ...items.map(itemOf)], nextCursor };
  });
}

export function mayBeTicked({ status, hasVoted }: Item): boolean {
  return status === 'waiting' && !hasVoted;
}

export function keyOf({ runId, stepIndex, approvalRequestId }: Item): string {
  return approvalRequestId ?? `${runId} ${stepIndex}`;
}

export function selectionOf({ runId, stepIndex, isBranch, approvalRequestId }: Item): Search {
  return { run: runId, approval: approvalRequestId, step: isBranch ? String(stepIndex) : undefined };
}

/** A run whose branches wait has a row for each. Its place is that of the branch which is open, or else of its first. */
export function positionOf(items: Item[], { run, approval, step }: Search): number {
  const isOpen = (item: Item): boolean => item.runId === run && item.approvalRequestId === approval;
  const branch = items.findIndex((item) => isOpen(item) && String(item.stepIndex) === step);

  return branch >= 0 ? branch : items.findIndex(isOpen);
}

/** Not by `getApproval`: that is logged, and a page reads again at every change. */
export async function readApproval(id: number): Promise<Approval> {
  const [approval] = (await api.listApprovals({ id })).items;
  if (approval) return approval;

  throw new CountersignError('not_found', 'There is no such approval request that you can see.');
}
