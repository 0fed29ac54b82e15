import { type Actor, isAssistant } from '../access/actor.ts';
import { may } from '../access/levels.ts';
import type { Core } from '../core/core.ts';
import { titleOf } from '../definition/graph.ts';
import type { Values } from '../definition/value.ts';
import { CountersignError } from '../errors.ts';
import { currentEntry, entryAt, hasEnded, stepOf } from '../machine/run.ts';
import { type Intent, withStepData } from '../machine/step-data.ts';
import { setAbortRequestedIfCurrent } from '../store/runs.ts';
import { findUserIfActive } from '../store/users.ts';
import { move } from './commit.ts';
import { intervene, refuseIf } from './intervene.ts';
import { whyNotAbort, whyNotSteer } from './permissions.ts';
import { isAddressedTo, mayReadAll, type OpenRun, recordOf } from './run-access.ts';
import { waitWhileRunning } from './wait.ts';

function describeStep({ run, plan }: OpenRun, entry = currentEntry(run)): string {
  return `the step "${titleOf(stepOf(plan, run, entry))}" of the workflow "${plan.workflow.name}"`;
}

/** With a write in flight the abort is only asked for: the runtime records the write's outcome, then ends the run. */
export async function abortRun(core: Core, actor: Actor, runId: number, reason?: string): Promise<OpenRun> {
  const aborted = await intervene(core, actor, runId, async (open) => {
    refuseIf(await whyNotAbort(core, actor, open));
    if (hasEnded(open.run))
      throw new CountersignError('conflict', `The run has already ended: it is ${open.run.state}.`);

    const label = `aborted a run of the workflow "${open.plan.workflow.name}"${isAssistant(actor) ? ' via MCP' : ''}`;
    const deed = { action: 'abortRun', label, detail: reason };
    if (currentEntry(open.run).phase !== 'performing')
      return { moved: move(core, open, { type: 'aborted' }), deed };

    return {
      moved: { ...open, effects: [] },
      deed: { ...deed, label: `${label}, to take effect after the write in flight` },
      save: async (transaction) =>
        (await setAbortRequestedIfCurrent(transaction, open.run, true)) ? open.run : undefined,
    };
  });

  return waitWhileRunning(core, aborted, { seconds: core.settings.limits.querySeconds });
}

export function retryRun(core: Core, actor: Actor, runId: number): Promise<OpenRun> {
  return intervene(core, actor, runId, async (open) => {
    refuseIf(await whyNotSteer(core, actor, open));

    // What was typed in may be what failed, so it is asked for again.
    const typed = open.data.steps[currentEntry(open.run).stepIndex]?.answer?.values ?? {};

    return {
      moved: move(core, open, { type: 'retried', askAgain: Object.keys(typed).length > 0 }),
      deed: { action: 'retryStep', label: `retried ${describeStep(open)}` },
    };
  });
}

/** The call's own answer was lost, so later steps find its usual keys, empty. */
function presumedResultOf(intent: Intent | undefined): Values {
  if (intent?.type === 'update') return intent.values;

  return intent?.type === 'action' ? { message: '' } : { text: '', result: null };
}

export function markDone(core: Core, actor: Actor, runId: number, comment?: string): Promise<OpenRun> {
  return intervene(core, actor, runId, async (open) => {
    refuseIf(await whyNotSteer(core, actor, open));

    const { stepIndex } = currentEntry(open.run);
    const result = { values: presumedResultOf(open.data.steps[stepIndex]?.intent) };
    const data = withStepData(open.data, stepIndex, { performed: true, result });

    return {
      moved: move(
        core,
        { ...open, data },
        { type: 'marked-done', by: { userId: actor.user.id, isAssistant: false } },
      ),
      deed: { action: 'markStepDone', label: `marked ${describeStep(open)} as done`, detail: comment },
    };
  });
}

export function reviseRun(core: Core, actor: Actor, runId: number, stepIndex: number): Promise<OpenRun> {
  return intervene(core, actor, runId, async (open) => {
    refuseIf(await whyNotSteer(core, actor, open));
    const moved = move(core, open, { type: 'revised', stepIndex });

    return {
      moved,
      deed: { action: 'reviseStep', label: `revised ${describeStep(open, entryAt(open.run, stepIndex))}` },
    };
  });
}

/** Says who is working on a parked run. It does not keep the rest of the inbox from answering. */
export async function assignRun(
  core: Core,
  actor: Actor,
  runId: number,
  userId: number | null,
): Promise<OpenRun> {
  const assignee = userId === null ? undefined : await findUserIfActive(core.store, userId, null);

  return intervene(core, actor, runId, async (open) => {
    const { run } = open;
    refuseIf(await whyNotSteer(core, actor, open));
    if (run.state !== 'started') throw new CountersignError('conflict', 'Only a parked run can be assigned.');

    const isOwnBusiness = [userId, run.assigneeId].every((id) => id === null || id === actor.user.id);
    if (!isOwnBusiness && !may(actor.user, 'supervise')) {
      const isTaken = run.assigneeId !== null && run.assigneeId !== actor.user.id;
      if (isTaken) throw new CountersignError('conflict', 'Somebody else has taken this task.');
      refuseIf('Only a manager can assign a task to somebody else.');
    }
    if (
      userId !== null &&
      !(assignee && isAddressedTo(core, assignee, run) && (await mayReadAll(core, assignee, [recordOf(run)])))
    ) {
      throw new CountersignError(
        'unprocessable',
        'That person cannot work on this run: it is not in their inbox, or they cannot read its record.',
      );
    }

    const label = assignee
      ? `assigned ${describeStep(open)} to user ${assignee.id}`
      : `released ${describeStep(open)}`;

    return {
      moved: { ...open, run: { ...run, assigneeId: userId }, effects: [] },
      deed: { action: 'assignRun', label },
    };
  });
}
