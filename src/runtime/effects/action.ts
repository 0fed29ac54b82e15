import { openCall } from '../../actions/call.ts';
import { type Invocation, invoke } from '../../actions/invoke.ts';
import { checkForm, valuesToRun } from '../../actions/values.ts';
import type { Core } from '../../core/core.ts';
import { findAction } from '../../data/actions/load.ts';
import { toSafeError } from '../../errors.ts';
import type { Intent } from '../../machine/step-data.ts';
import type { Effect, Outcome, Performer } from './effect.ts';

type ActionIntent = Extract<Intent, { type: 'action' }>;

export function actionEffect(core: Core, intent: ActionIntent): Effect {
  const { record, action, idempotent } = intent;

  return {
    deed: {
      action: 'executeAction',
      label: `ran the action "${action}"`,
      collectionName: record.collection,
      recordIds: [record.id],
    },
    isRepeatable: idempotent,
    async perform(performer) {
      let invocation: Invocation;

      try {
        invocation = await invocationOf(performer, intent);
      } catch (error) {
        return { kind: 'refused', error: toSafeError(error).message };
      }

      return run(core, invocation, idempotent);
    },
  };
}

async function run(core: Core, invocation: Invocation, isIdempotent: boolean): Promise<Outcome> {
  const outcome = await invoke(core, invocation);
  if (outcome.status === 'completed')
    return { kind: 'done', result: { values: { message: outcome.message } } };

  // An idempotent action that hangs is an ordinary failure, because a retry does no harm.
  if (outcome.status === 'failed' || (isIdempotent && outcome.error.code === 'timeout'))
    return { kind: 'refused', error: outcome.message };

  throw outcome.error;
}

/** Everything is checked again: an intent may be performed long after it was decided. */
async function invocationOf(
  { core, user, key, author }: Performer,
  intent: ActionIntent,
): Promise<Invocation> {
  const { record, action: actionName, values, runId } = intent;
  const isGlobal = findAction(core.actions, record.collection, actionName)?.scope === 'global';
  const request = { collectionName: record.collection, actionName, recordIds: isGlobal ? null : [record.id] };
  const call = await openCall(core, user, 'workflow', request);
  const holder = runId === undefined ? undefined : { kind: 'run' as const, id: runId };
  const checked = await checkForm(core, call, values, { userIds: [], holder });

  return {
    ...call,
    runId,
    author,
    values: await valuesToRun(core, checked, values),
    idempotencyKey: key,
  };
}
