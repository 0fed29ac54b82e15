import { randomUUID } from 'node:crypto';
import type { Plan } from '../machine/run.ts';
import { begin } from '../machine/transition.ts';
import type { Run } from '../store/runs.ts';
import { teamsOf, type User } from '../store/users.ts';

/** A run at its first step, as if the user had started it by hand. */
export function blankRun(plan: Plan, user: User, recordId: string, now: number): Omit<Run, 'id'> {
  return {
    ...begin(plan, now),
    uid: randomUUID(),
    workflowId: plan.workflowId,
    version: plan.version,
    collection: plan.workflow.collection,
    recordId,
    userId: user.id,
    team: teamsOf(user).find((team) => plan.workflow.teams?.includes(team)) ?? user.team,
    triggerType: 'manual',
    client: null,
    idempotencyKey: null,
    requestDigest: null,
    actingUserId: user.id,
    tokenId: null,
    waits: [],
    inbox: null,
    assigneeId: null,
    epoch: 0,
    abortRequested: false,
    lockedBy: null,
    lockedAt: null,
    createdAt: now,
    updatedAt: now,
  };
}
