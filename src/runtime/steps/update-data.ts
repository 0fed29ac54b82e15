import type { Field } from '../../definition/catalog.ts';
import type { Form, FormField } from '../../definition/form.ts';
import type { FieldType, Values } from '../../definition/value.ts';
import type { StepOf } from '../../definition/workflow.ts';
import type { Intent } from '../../machine/step-data.ts';
import { suggestValues } from '../model/suggest.ts';
import type { Decision, StepContext } from '../step-context.ts';

type Update = Extract<Intent, { type: 'update' }>;

const FORM_TYPES: Partial<Record<FieldType, FormField['type']>> = {
  Number: 'number',
  Boolean: 'boolean',
  Dateonly: 'date',
};

export async function updateData(context: StepContext, step: StepOf<'update-data'>): Promise<Decision> {
  const approved = context.question?.proposal;
  if (approved?.type === 'update') return write(context, approved, context.answer?.values);

  const proposal = await propose(context, step);
  const form = openFields(context, step);
  if (!form) return context.isCleared ? write(context, proposal) : context.ask({ kind: 'confirm', proposal });

  const values = await suggestValues(context, form, (given) => write(context, proposal, given));
  if (values && context.isCleared) return write(context, proposal, values);

  return context.ask({ kind: 'confirm', proposal, form, suggested: { values } });
}

async function propose(context: StepContext, step: StepOf<'update-data'>): Promise<Update> {
  const { collection } = context.target;
  const { id, values: current } = await context.record();
  const rendered = (await context.render(step.set ?? {})) as Values;
  const values =
    Object.keys(rendered).length > 0 ? context.situation.records.prepareUpdate(collection, rendered) : {};

  // The write is refused if a field that it sets, or one that its expressions mention, has changed meanwhile.
  const templates = JSON.stringify(
    Object.values(step.set ?? {}).filter((value) => JSON.stringify(value).includes('${{')),
  );
  const matters = (field: string): boolean =>
    Object.hasOwn(values, field) || Boolean(step.fields?.includes(field)) || templates.includes(field);
  const expected = Object.fromEntries(Object.entries(current).filter(([field]) => matters(field)));

  return { type: 'update', record: { collection, id }, values, expected };
}

function openFields(context: StepContext, step: StepOf<'update-data'>): Form | undefined {
  const isOpen = ({ name }: Field): boolean =>
    Boolean(step.fields?.includes(name)) && !Object.hasOwn(step.set ?? {}, name);
  const fields = step.fields
    ? context.situation.records.describe(context.target.collection).fields.filter(isOpen)
    : [];
  if (fields.length === 0) return undefined;

  return Object.fromEntries(
    fields.map(({ name, type, enumValues }) => [
      name,
      { type: FORM_TYPES[type] ?? 'string', required: false, enum: enumValues },
    ]),
  );
}

function write(context: StepContext, proposal: Update, filledIn: Values = {}): Decision {
  const all = { ...filledIn, ...proposal.values };
  if (Object.keys(all).length === 0) return { kind: 'done', data: { result: { values: {} } } };

  const values = context.situation.records.prepareUpdate(proposal.record.collection, all);

  return { kind: 'effect', intent: { ...proposal, values } };
}
