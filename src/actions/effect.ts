import type { Route } from '../access/grants.ts';
import type { Core } from '../core.ts';
import type { Values } from '../definition/value.ts';
import type { Call } from '../effects/call.ts';
import type { FileAccess } from '../forms/files.ts';
import type { User } from '../store/users.ts';
import { type ActionRequest, needsApproval, openCall } from './call.ts';
import { invoke } from './invoke.ts';
import { checkForm, completeValues, valuesToRun } from './values.ts';

export interface ActionOrder extends ActionRequest {
  user: User;
  route: Route;
  values: Values;
  files?: FileAccess;
  /** Set for a workflow's step, which is taken up again after a crash if the action is idempotent. */
  runId?: number;
}

/** The permission, the records and the form are checked as they are now, however long ago the call was decided on. */
export async function actionCall(core: Core, order: ActionOrder): Promise<Call> {
  const { user, route, values: given, files, runId = null } = order;
  const call = await openCall(core, user, route, order);
  const checked = await checkForm(core, call, given, files);
  const values = completeValues(checked, given);
  const { action, records } = call;
  const idempotent = action.idempotent && runId !== null;

  return {
    logEntry: {
      action: 'executeAction',
      label: `ran the action "${action.name}"`,
      collectionName: action.collection,
      recordIds: records.map(({ id }) => id),
    },
    deed: { verb: 'action', name: action.name, values },
    idempotent,
    needsApproval: await needsApproval(core, call),
    async prepare(source) {
      const invocation = { ...call, values: await valuesToRun(core, checked, values), runId, idempotent };

      return () => invoke(core, source, invocation);
    },
  };
}
