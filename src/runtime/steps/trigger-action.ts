import { type ActionCall, needsApproval, permittedAction } from '../../actions/call.ts';
import { type CheckedForm, checkForm, completeValues } from '../../actions/values.ts';
import { missingFields, skippedFields, withFilesAsText } from '../../data/actions/form.ts';
import type { Values } from '../../definition/value.ts';
import type { StepOf } from '../../definition/workflow.ts';
import type { FormWithFiles, Intent } from '../../machine/step-data.ts';
import { holdUpload } from '../../store/uploads.ts';
import { suggestValues } from '../model/suggest.ts';
import type { Decision, StepContext } from '../step-context.ts';

type Proposal = Extract<Intent, { type: 'action' }>;

/** How often the model is asked while its answers bring up further fields of a dynamic form. */
const MAX_SUGGESTIONS = 5;

export async function triggerAction(context: StepContext, step: StepOf<'trigger-action'>): Promise<Decision> {
  const { core, user } = context.situation;
  const { collection } = context.target;
  const action = permittedAction(core, user, 'workflow', {
    collectionName: collection,
    actionName: step.action,
  });
  const record = await context.record();
  const call = { action, user, records: action.scope === 'global' ? [] : [record] };

  const asked = context.question?.proposal;
  if (asked?.type === 'action' && context.question?.kind === 'approval')
    return { kind: 'effect', intent: asked };

  const values =
    asked?.type === 'action'
      ? { ...context.answer?.values, ...asked.values }
      : ((await context.render(step.values ?? {})) as Values);

  return proceed(context, call, {
    type: 'action',
    record: { collection, id: record.id },
    action: action.name,
    values,
    idempotent: action.idempotent,
    runId: runIdOf(context),
  });
}

/** A preview has no run. */
function runIdOf({ situation: { run } }: StepContext): number | undefined {
  return 'id' in run ? Number(run.id) : undefined;
}

async function proceed(
  context: StepContext,
  call: ActionCall,
  draft: Proposal,
  suggestions = 0,
): Promise<Decision> {
  const checked = await check(context, call, draft);

  // A value that the form refuses is left open, so that a person can put it right.
  const unplaced = skippedFields(checked, draft.values).map((name) => [name, draft.values[name]]);
  const proposal: Proposal = { ...draft, values: { ...Object.fromEntries(unplaced), ...checked.values } };
  const form = openFields(checked);
  const isComplete = missingFields(checked).length === 0 && checked.problems.size === 0;

  const asksModel = !context.answer && suggestions < MAX_SUGGESTIONS && (suggestions === 0 || !isComplete);
  const values = form && asksModel ? await suggestOpenValues(context, form) : undefined;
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
  const intent = { ...proposal, values: completeValues(checked, given) };

  return (await needsApproval(context.situation.core, call))
    ? context.ask({ kind: 'approval', proposal: intent }, 'needs-approval')
    : { kind: 'effect', intent };
}

/** The run takes its files in at once, since a person may be days in answering. */
async function check(
  context: StepContext,
  call: ActionCall,
  { values, runId }: Proposal,
): Promise<CheckedForm> {
  const { core } = context.situation;
  const userIds = [call.user.id, context.entry.context.completedBy ?? call.user.id];
  const holder = runId === undefined ? undefined : { kind: 'run' as const, id: runId };
  const checked = await checkForm(core, call, values, { userIds, holder });

  for (const { id } of checked.uploads.values()) {
    if (holder) await core.store.transaction((transaction) => holdUpload(transaction, id, holder));
  }

  return checked;
}

function openFields({ form, values, problems }: CheckedForm): FormWithFiles | undefined {
  const open = Object.entries(form)
    .filter(([name]) => !Object.hasOwn(values, name))
    .map(([name, field]) => [name, { ...field, description: problems.get(name) ?? field.description }]);

  return open.length > 0 ? Object.fromEntries(open) : undefined;
}

/** A model has no file to give. Where only files are open, it has nothing to add. */
async function suggestOpenValues(context: StepContext, form: FormWithFiles): Promise<Values | undefined> {
  const fields = Object.entries(form).filter(([, { type }]) => type !== 'file');
  if (fields.length === 0) return {};

  return suggestValues(context, withFilesAsText(Object.fromEntries(fields)));
}
