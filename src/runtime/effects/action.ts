import { openCall } from '../../actions/call.ts';
import { findAction } from '../../actions/code/load.ts';
import { type Invocation, invoke } from '../../actions/invoke.ts';
import { checkForm, valuesToRun } from '../../actions/values.ts';
import type { CallIntent } from '../../machine/step-data.ts';
import type { Caller, Calling } from '../steps/runner.ts';
import type { Outcome } from './outcome.ts';

/** Everything is checked again: an intent may be performed long after it was decided. */
async function invocationOf({ context, key, author }: Calling, intent: CallIntent): Promise<Invocation> {
  const { core, user } = context;
  const { record = context.target, name: actionName, values } = intent;
  const runId = context.open.run.id;
  const isGlobal = findAction(core.actions, record.collection, actionName)?.scope === 'global';
  const request = { collectionName: record.collection, actionName, recordIds: isGlobal ? null : [record.id] };
  const call = await openCall(core, user, 'workflow', request);
  const checked = await checkForm(core, call, values, { userIds: [], holder: { kind: 'run', id: runId } });

  return { ...call, runId, author, values: await valuesToRun(core, checked, values), idempotencyKey: key };
}

async function run({ context }: Calling, invocation: Invocation, isIdempotent: boolean): Promise<Outcome> {
  const outcome = await invoke(context.core, invocation);
  const { message, changes } = outcome;
  if (outcome.status === 'completed')
    return {
      kind: 'done',
      result: { values: { message, ...(outcome.result && { result: outcome.result }) } },
      changes,
    };

  // An idempotent action that hangs before it has written is an ordinary failure, because a retry does no harm.
  const isHarmless = isIdempotent && changes.length === 0;
  if (outcome.status === 'failed' || (isHarmless && outcome.error.code === 'timeout'))
    return { kind: 'refused', error: message };
  if (isHarmless && outcome.error.code === 'unavailable') throw outcome.error;

  return { kind: 'unknown', detail: message, changes };
}

export const actionCaller: Caller = {
  describe: ({ name }) => ({ action: 'executeAction', label: `ran the action "${name}"` }),
  async prepare(calling, intent) {
    const invocation = await invocationOf(calling, intent);

    return () => run(calling, invocation, intent.idempotent);
  },
};
