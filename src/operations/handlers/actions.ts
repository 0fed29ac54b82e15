import { own } from '../../access/grants.ts';
import { sightOf } from '../../access/sight.ts';
import { needsApproval, openCall } from '../../actions/call.ts';
import { missingFields, skippedFields } from '../../actions/code/form.ts';
import { concealedAmong, formWithout, handedTo } from '../../actions/handed-values.ts';
import { checkForm } from '../../actions/values.ts';
import { approvalUrl } from '../../core.ts';
import { quotedIn } from '../../definition/masks/quotes.ts';
import { MAX_FILE_BYTES, requestUpload, URL_LIFE_MS } from '../../forms/uploads.ts';
import { executeAction } from '../../runs/requests/execute-action.ts';
import type { Handlers } from '../handler.ts';

export const actionHandlers: Handlers<'getActionForm' | 'executeAction' | 'requestActionFileUpload'> = {
  async getActionForm({ core, actor }, { values: given = {}, ...request }) {
    const call = await openCall(core, actor.user, 'direct', request);
    const checked = await checkForm(core, call, given);
    const requiredFields = missingFields(checked);
    const quotes = concealedAmong(handedTo(core.settings, call), sightOf(core.settings, actor));

    return {
      fields: Object.entries(formWithout(checked.form, quotes)).map(([name, field]) => ({
        ...field,
        name,
        isRequired: field.required,
        enumValues: field.enum,
        value: quotedIn(own(checked.values, name), quotes).length > 0 ? undefined : own(checked.values, name),
        problem: checked.problems.get(name),
      })),
      canExecute: requiredFields.length === 0 && checked.problems.size === 0,
      requiredFields,
      skippedFields: skippedFields(checked, given),
      needsApproval: await needsApproval(core, call),
    };
  },

  async executeAction({ core, actor }, input) {
    const result = await executeAction(core, actor, input);
    if ('message' in result) return { success: true, message: result.message };

    return {
      approvalRequestId: String(result.approvalId),
      message: `The action has not run yet. It runs once a person approves it at ${approvalUrl(core, result.approvalId)}`,
    };
  },

  requestActionFileUpload: async ({ core, actor }, input) => ({
    ...(await requestUpload(core, actor, input)),
    method: 'PUT',
    headers: { 'Content-Type': input.mimeType },
    expiresInSeconds: URL_LIFE_MS / 1000,
    maxBytes: MAX_FILE_BYTES,
  }),
};
