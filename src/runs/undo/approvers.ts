import type { Actor } from '../../access/actor.ts';
import type { Parts } from '../../core.ts';
import { CountersignError } from '../../errors.ts';
import type { Vote } from '../../machine/question.ts';
import { type Approvers, undoIn } from '../../machine/undo.ts';
import type { ApprovalRequest } from '../../store/approvals.ts';
import { findRunWithData } from '../../store/runs.ts';
import { dataOfRequest, tasksOfApprovers } from '../../tasks/request.ts';
import { isStillEntitled } from '../../tasks/task.ts';
import { approvalOf } from '../permissions.ts';
import { withVote } from '../votes.ts';
import { valuesGone } from './past.ts';

/** Every approval that the run was given. Which of them an effect needed is not told apart. */
export async function approversOfRun(core: Parts<'store' | 'plans'>, runId: number): Promise<Approvers[]> {
  const found = await findRunWithData(core.store, runId);
  if (!found || Object.keys(found.data.steps).length === 0) throw valuesGone();

  const open = { ...found, plan: await core.plans.of(found.run) };
  const given = open.run.history.flatMap((entry): Approvers[] => {
    const task = entry.context.declined ? undefined : approvalOf(open, entry);
    const { quorum } = open.data.steps[entry.stepIndex]?.question ?? {};
    if (!task) return [];

    const { inbox, team } = open.run;
    const byOthers = quorum ?? { count: 1, ...(inbox === null ? { team } : { inbox }) };

    return [
      ...(task.notFor === undefined ? [] : [byOthers]),
      ...(task.approves === undefined ? [] : [{ count: 1, approves: task.approves }]),
    ];
  });
  const all = [...given, ...(undoIn(open.data)?.approvers ?? [])].filter(({ count }) => count > 0);

  return [...new Map(all.map((each) => [JSON.stringify(each), each])).values()];
}

/** The votes with the actor's, less those of people who no longer count. One vote serves every kind that it fits. */
export async function voteOnUndo(
  core: Parts<'settings' | 'store' | 'database' | 'now'>,
  { user }: Actor,
  request: ApprovalRequest,
  comment?: string,
): Promise<{ votes: Vote[]; isEnough: boolean }> {
  const cast = withVote({ votes: dataOfRequest(request).votes }, user, { comment }, core.now());
  const counted = new Set<Vote>();
  let isEnough = true;

  for (const { count, task } of tasksOfApprovers(request)) {
    const fitting: Vote[] = [];
    for (const vote of cast) if (await isStillEntitled(core, vote.userId, task)) fitting.push(vote);

    for (const vote of fitting) counted.add(vote);
    isEnough &&= fitting.length >= count;
  }
  if (!cast.some((vote) => vote.userId === user.id && counted.has(vote)))
    throw new CountersignError('forbidden', 'This undo needs the approval of somebody else.');

  return { votes: cast.filter((vote) => counted.has(vote)), isEnough };
}
