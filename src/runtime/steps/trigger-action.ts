import { type ActionCall, permittedAction } from '../../actions/call.ts';
import { missingFields, skippedFields } from '../../actions/code/form.ts';
import { findAction } from '../../actions/code/load.ts';
import { actionCall } from '../../actions/effect.ts';
import { quotesOf } from '../../actions/handed-values.ts';
import { type CheckedForm, checkForm, completeValues } from '../../actions/values.ts';
import type { Form } from '../../definition/form.ts';
import type { Values } from '../../definition/value.ts';
import type { StepOf } from '../../definition/workflow.ts';
import type { FileAccess } from '../../forms/files.ts';
import type { CallIntent } from '../../machine/intent.ts';
import type { Decision } from '../decision.ts';
import { suggestValues } from '../model/suggest.ts';
import type { StepContext } from '../step-context.ts';
import type { Runner } from './runner.ts';

/** How often the model is asked while its answers bring up further fields of a dynamic form. */
const MAX_SUGGESTIONS = 5;

export const triggerAction: Runner<StepOf<'trigger-action'>> = {
  asksItself: true,
  decide,
  planCall(context, { record = context.target, name: actionName, values }) {
    const { core, user, open } = context;
    const isGlobal = findAction(core.actions, record.collection, actionName)?.scope === 'global';
    const request = {
      collectionName: record.collection,
      actionName,
      recordIds: isGlobal ? null : [record.id],
    };

    return actionCall(core, {
      ...request,
      user,
      route: 'workflow',
      values,
      files: filesOf(context),
      runId: open.run.id,
    });
  },
};

async function decide(context: StepContext, step: StepOf<'trigger-action'>): Promise<Decision> {
  const { core, user } = context;
  const { collection } = context.target;
  const action = permittedAction(core, user, 'workflow', {
    collectionName: collection,
    actionName: step.action,
  });
  const record = await context.record();
  const call = { action, user, records: action.scope === 'global' ? [] : [record] };

  const asked = context.question?.proposal;
  if (asked?.type === 'call' && context.question?.kind === 'approval')
    return { kind: 'effect', intent: asked };

  const values =
    asked?.type === 'call'
      ? { ...context.answer?.values, ...asked.values }
      : ((await context.render(step.values ?? {})) as Values);

  return proceed(context, call, {
    type: 'call',
    record: { collection, id: record.id },
    name: action.name,
    values,
    idempotent: action.idempotent,
    result: { values: { message: '' } },
  });
}

async function proceed(
  context: StepContext,
  call: ActionCall,
  draft: CallIntent,
  suggestions = 0,
): Promise<Decision> {
  const checked = await check(context, call, draft);

  // A value that the form refuses is left open, so that a person can put it right.
  const unplaced = skippedFields(checked, draft.values).map((name) => [name, draft.values[name]]);
  const result = {
    ...draft.result,
    ...quotesOf(context.core.settings, call, [checked.form, checked.values]),
  };
  const proposal: CallIntent = {
    ...draft,
    result,
    values: { ...Object.fromEntries(unplaced), ...checked.values },
  };
  const form = openFields(checked);
  const isComplete = missingFields(checked).length === 0 && checked.problems.size === 0;

  const asksModel = !context.answer && suggestions < MAX_SUGGESTIONS && (suggestions === 0 || !isComplete);
  const values = form && asksModel ? await suggestValues(context, form) : undefined;
  if (values && context.mode === 'auto')
    return proceed(
      context,
      call,
      { ...proposal, values: { ...values, ...proposal.values } },
      suggestions + 1,
    );

  const isModelUnsure = Boolean(form && asksModel && context.step.ai) && !values;
  if (!isComplete || !context.isCleared || isModelUnsure)
    return context.ask({ kind: 'confirm', proposal, form, suggested: values && { values } });

  // A dynamic form may have dropped the field of a configured value. In a static one, that is a misspelling.
  const given = typeof call.action.form === 'function' ? checked.values : proposal.values;

  return { kind: 'effect', intent: { ...proposal, values: completeValues(checked, given) } };
}

function filesOf({ user, entry, outside }: StepContext): FileAccess {
  return { ...outside.fileAccess(), userIds: [user.id, entry.context.completedBy ?? user.id] };
}

/** The run takes its files in at once, since a person may be days in answering. */
async function check(context: StepContext, call: ActionCall, { values }: CallIntent): Promise<CheckedForm> {
  const checked = await checkForm(context.core, call, values, filesOf(context));
  if (checked.files.length > 0) await context.outside.holdFiles(checked.files.map(({ file }) => file));

  return checked;
}

function openFields({ form, values, problems }: CheckedForm): Form | undefined {
  const open = Object.entries(form)
    .filter(([name]) => !Object.hasOwn(values, name))
    .map(([name, field]) => [name, { ...field, description: problems.get(name) ?? field.description }]);

  return open.length > 0 ? Object.fromEntries(open) : undefined;
}
