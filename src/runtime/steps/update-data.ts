import type { Field } from '../../definition/catalog.ts';
import { references } from '../../definition/expression.ts';
import type { Form, FormField } from '../../definition/form.ts';
import type { FieldType, Values } from '../../definition/value.ts';
import type { StepOf } from '../../definition/workflow.ts';
import type { ChangeIntent } from '../../machine/intent.ts';
import type { RecordRef } from '../../machine/readings.ts';
import type { Decision } from '../decision.ts';
import { suggestValues } from '../model/suggest.ts';
import type { StepContext } from '../step-context.ts';
import type { Runner } from './runner.ts';

type UpdateStep = StepOf<'update-data'>;

/** `expected` holds today's value of each field that the step sets or leaves open. */
interface Update extends RecordRef {
  values: Values;
  expected?: Values;
}

const FORM_TYPES: Partial<Record<FieldType, FormField['type']>> = {
  Number: 'number',
  Boolean: 'boolean',
  Dateonly: 'date',
};

export const updateData: Runner<UpdateStep> = {
  asksItself: true,
  async decide(context, step) {
    const { proposal: asked } = context.question ?? {};
    const [approved] = asked?.type === 'change' ? asked.writes : [];
    if (approved?.kind === 'update') return write(context, approved, context.answer?.values);

    const update = await propose(context, step);
    const form = openFields(context, step);
    const values = form ? await suggestValues(context, form, (given) => write(context, update, given)) : {};
    if (values && context.isCleared) return write(context, update, values);

    return context.ask({
      kind: 'confirm',
      proposal: intentOf(context, update),
      form,
      suggested: form && { values },
    });
  },
};

async function propose(context: StepContext, { set = {}, fields = [] }: UpdateStep): Promise<Update> {
  const { collection } = context.target;
  const written = [...Object.keys(set), ...fields];
  // The write compares these values anyway, so one that an earlier step has just read need not be read again.
  const mayGuess = context.mode === 'auto' && fields.length === 0 && !references(set).record;
  const { id, values: today } = (mayGuess && context.justRead(written)) || (await context.record());
  const rendered: [string, Values[string]][] = [];

  for (const [field, template] of Object.entries(set)) {
    const own = { collection, id, field, value: today[field] ?? null };
    rendered.push([field, await context.render(template, { today: [own] })]);
  }

  return {
    collection,
    id,
    values:
      rendered.length > 0 ? context.records.prepareUpdate(collection, Object.fromEntries(rendered)) : {},
    expected: Object.fromEntries(Object.entries(today).filter(([field]) => written.includes(field))),
  };
}

function openFields(context: StepContext, { fields: names, set = {} }: UpdateStep): Form | undefined {
  const isOpen = ({ name }: Field): boolean => Boolean(names?.includes(name)) && !Object.hasOwn(set, name);
  const fields = names ? context.records.describe(context.target.collection).fields.filter(isOpen) : [];
  if (fields.length === 0) return undefined;

  return Object.fromEntries(
    fields.map(({ name, type, enumValues }) => [
      name,
      { type: FORM_TYPES[type] ?? 'string', required: false, enum: type === 'Enum' ? enumValues : undefined },
    ]),
  );
}

function intentOf(context: StepContext, { collection, id, values, expected = {} }: Update): ChangeIntent {
  const before = Object.fromEntries(Object.keys(values).map((field) => [field, expected[field] ?? null]));

  return {
    type: 'change',
    writes: [{ kind: 'update', collection, id, values, expected }],
    changes: [{ collection, recordId: id, before, after: values }],
    result: context.facts(values, collection),
    resultOf: { collection, id },
  };
}

function write(context: StepContext, update: Update, filledIn: Values = {}): Decision {
  const all = { ...filledIn, ...update.values };
  if (Object.keys(all).length === 0) return { kind: 'done', data: { result: { values: {} } } };

  const values = context.records.prepareUpdate(update.collection, all);

  return { kind: 'effect', intent: intentOf(context, { ...update, values }) };
}
