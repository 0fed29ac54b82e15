import { type Actor, isAssistant } from '../access/actor.ts';
import { may } from '../access/levels.ts';
import type { Core } from '../core.ts';
import { CountersignError } from '../errors.ts';
import { lastOrdinalOf } from '../machine/ledger.ts';
import { currentEntry, cursorsOf, type Entry, entryAt, hasEnded, stands, statusOf } from '../machine/run.ts';
import { findUserIfActive } from '../store/users.ts';
import { refuseIf } from '../tasks/task.ts';
import { assigning, standInFor } from './assignment.ts';
import { type Intervention, intervene } from './intervene.ts';
import { answererOf, describeStep, keeping, move, type OpenRun, waitOf } from './open-run.ts';
import { approvalOf, whyNotAbort, whyNotAssignTo, whyNotSteer } from './permissions.ts';
import { waitWhileRunning } from './wait.ts';

/** Which step a person means, and how often it had been tried again when they saw it. */
export interface Aim {
  runId: number;
  stepIndex?: number;
  retries?: number;
}

/** With a write in flight the abort is only asked for: the runtime records the write's outcome, then ends the run. */
export async function planAbort(
  core: Core,
  actor: Actor,
  open: OpenRun,
  reason?: string,
): Promise<Intervention> {
  const entry = currentEntry(open.run);
  refuseIf(await whyNotAbort(core, actor, open, entry));
  if (hasEnded(open.run))
    throw new CountersignError('conflict', `The run has already ended: it is ${open.run.state}.`);

  const label = `aborted a run of the workflow "${open.plan.workflow.name}"${isAssistant(actor) ? ' via MCP' : ''}`;
  const logEntry = { action: 'abortRun', label, detail: reason };
  if (entry.phase !== 'performing') return { moved: move(open, { type: 'aborted' }, core.now()), logEntry };

  return {
    moved: open,
    logEntry: { ...logEntry, label: `${label}, to take effect after the write in flight` },
    requestsAbort: true,
  };
}

export async function abortRun(core: Core, actor: Actor, runId: number, reason?: string): Promise<OpenRun> {
  const aborted = await intervene(core, actor, { runId }, (open) => planAbort(core, actor, open, reason));

  return waitWhileRunning(core, aborted, { seconds: core.settings.limits.querySeconds });
}

function steer(
  core: Core,
  actor: Actor,
  aim: Aim,
  decide: (open: OpenRun, entry: Entry) => Intervention | Promise<Intervention>,
): Promise<OpenRun> {
  return intervene(core, actor, aim, async (open) => {
    const entry = aim.stepIndex === undefined ? currentEntry(open.run) : open.run.history[aim.stepIndex];
    refuseIf(await whyNotSteer(core, actor, open, entry ?? currentEntry(open.run)));

    const retries = entry?.context.retries ?? 0;
    if (entry && (aim.retries ?? retries) === retries) return decide(open, entry);

    throw new CountersignError(
      'step_not_waiting',
      'The step has moved on since you saw it. Look at the run again.',
    );
  });
}

/** What was typed in may be what failed. And an approval covers one execution, whatever came of it. */
export function needsNewAnswer(open: OpenRun, entry: Entry): boolean {
  const { answer, intent } = open.data.steps[entry.stepIndex] ?? {};
  if (entry.phase === 'failed')
    return (
      Object.keys(answer?.values ?? {}).length > 0 ||
      (approvalOf(open, entry) !== undefined && intent !== undefined)
    );

  // With a receipt or an idempotency key, trying again is still the same execution.
  if (intent?.type === 'change' ? intent.hasReceipt : intent?.idempotent) return false;

  return open.run.history.some((each) => (stands(each) || each === entry) && approvalOf(open, each));
}

function retrying(open: OpenRun, entries: Entry[], now: number): Intervention {
  const steps = entries.map((entry) => describeStep(open, entry));
  let moved = open;

  for (const entry of entries)
    moved = move(moved, { type: 'retried', askAgain: needsNewAnswer(open, entry), at: entry.stepIndex }, now);

  return { moved, logEntry: { action: 'retryStep', label: `retried ${steps.join(' and ')}` } };
}

/** For somebody who has not looked at the run: every branch that has failed, unless an outcome is unknown. */
export async function planRetry(core: Core, actor: Actor, open: OpenRun): Promise<Intervention> {
  const status = statusOf(open.run);
  if (status !== 'failed') throw new CountersignError('conflict', `The run has not failed: it is ${status}.`);

  const cursors = cursorsOf(open.run);
  if (cursors.some(({ phase }) => phase === 'unknown')) {
    throw new CountersignError(
      'conflict',
      'The outcome of its step is unknown. Find out whether it happened, and settle this run by itself.',
    );
  }

  const failed = cursors.filter(({ phase }) => phase === 'failed');
  for (const entry of failed) refuseIf(await whyNotSteer(core, actor, open, entry));

  return retrying(open, failed, core.now());
}

export function retryRun(core: Core, actor: Actor, aim: Aim): Promise<OpenRun> {
  return steer(core, actor, aim, (open, entry) => {
    if (entry.phase === 'unknown' && (aim.stepIndex === undefined || aim.retries === undefined)) {
      throw new CountersignError(
        'invalid_input',
        'The outcome of this step is unknown, so a Retry must name the try that it means: send stepIndex and retries.',
      );
    }

    return retrying(open, [entry], core.now());
  });
}

export function markDone(core: Core, actor: Actor, aim: Aim, comment?: string): Promise<OpenRun> {
  return steer(core, actor, aim, (open, entry) => {
    const at = entry.stepIndex;
    const { intent, alterations = [] } = open.data.steps[at] ?? {};
    const own = { ordinal: lastOrdinalOf(open.data) + 1, deltas: [], hasIntent: true as const };
    const done = keeping(open, at, {
      performed: true,
      result: intent?.result,
      resultOf: intent?.type === 'change' ? intent.resultOf : undefined,
      alterations: [...alterations, own],
    });

    return {
      moved: move(done, { type: 'marked-done', by: answererOf(actor), at }, core.now()),
      logEntry: {
        action: 'markStepDone',
        label: `marked ${describeStep(open, entry)} as done`,
        detail: comment,
      },
    };
  });
}

export function reviseRun(core: Core, actor: Actor, runId: number, stepIndex: number): Promise<OpenRun> {
  return steer(core, actor, { runId }, (open) => ({
    moved: move(open, { type: 'revised', stepIndex }, core.now()),
    logEntry: { action: 'reviseStep', label: `revised ${describeStep(open, entryAt(open.run, stepIndex))}` },
  }));
}

function assertMayAssign({ user }: Actor, from: number | null, to: number | null): void {
  const isOwnBusiness = [from, to].every((id) => id === null || id === user.id);
  if (isOwnBusiness || may(user, 'supervise')) return;
  if (from !== null && from !== user.id)
    throw new CountersignError('conflict', 'Somebody else has taken this task.');

  refuseIf('Only a manager can assign a task to somebody else.');
}

/** Says who is working on a task. It does not keep the rest of the inbox from answering. */
export async function assignRun(core: Core, actor: Actor, aim: Aim, userId: number | null): Promise<OpenRun> {
  const assignee = userId === null ? undefined : await findUserIfActive(core.store, userId, null);

  return steer(core, actor, aim, async (open, entry) => {
    const wait = waitOf(open.run, entry);
    if (wait?.kind !== 'person') throw new CountersignError('conflict', 'Only a parked run can be assigned.');
    assertMayAssign(actor, wait.assigneeId, userId);

    if (userId !== null && (!assignee || (await whyNotAssignTo(core, assignee, open, entry)))) {
      throw new CountersignError(
        'unprocessable',
        'That person cannot work on this run: it is not in their inbox, they cannot read its record, or the step is not theirs to answer.',
      );
    }

    const standIn = assignee && (await standInFor(core, assignee.id, open, entry));

    return assigning(open, entry, standIn?.id ?? userId, actor.user.id);
  });
}
