import { isAsForeseen } from '../../data/write/foresee.ts';
import type { Field } from '../../definition/catalog.ts';
import { references } from '../../definition/expression.ts';
import type { Form, FormField } from '../../definition/form.ts';
import type { FieldType, Values } from '../../definition/value.ts';
import type { StepOf } from '../../definition/workflow.ts';
import { type Change, recordsAlong } from '../../definition/writes.ts';
import type { ChangeIntent } from '../../machine/intent.ts';
import type { RecordRef } from '../../machine/readings.ts';
import type { Decision } from '../decision.ts';
import { suggestValues } from '../model/suggest.ts';
import type { StepContext } from '../step-context.ts';
import { withFileContents } from './file-contents.ts';
import { rounderOf } from './rounding.ts';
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
    if (asked?.type === 'change' && approved?.kind === 'update')
      return writeApproved(context, asked, approved);

    const update = await propose(context, step);
    const form = openFields(context, step);
    const values = form
      ? await suggestValues(context, form, (given) => withValues(context, update, given))
      : {};
    if (values && context.isCleared) return write(context, update, values);

    return context.ask({
      kind: 'confirm',
      proposal: await intentOf(context, update, Object.keys(form ?? {})),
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

  const values = rounderOf(context)(
    collection,
    await withFileContents(context, collection, Object.fromEntries(rendered)),
  );

  return {
    collection,
    id,
    values: rendered.length > 0 ? context.records.prepareUpdate(collection, values) : {},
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

/** `open` are the fields that a person may still fill in, whose triggers are named too. */
async function intentOf(context: StepContext, update: Update, open: string[] = []): Promise<ChangeIntent> {
  const { collection, id, values, expected = {} } = update;
  const fields = Object.keys(values);
  const before = Object.fromEntries(fields.map((field) => [field, expected[field] ?? null]));
  const { triggers, mayCascade } = context.records.consequencesOf(collection, [...fields, ...open]);
  const own: Change = {
    collection,
    recordId: id,
    before,
    after: values,
    ...(triggers.length > 0 && { triggers }),
  };
  const writes: ChangeIntent['writes'] = [{ kind: 'update', collection, id, values, expected }];
  const along =
    mayCascade && fields.length > 0 ? (await context.records.foresee(writes)).changes.slice(1) : [];
  context.drawOn(recordsAlong(along));

  return {
    type: 'change',
    writes,
    changes: [own, ...along],
    result: context.facts(values, collection),
    resultOf: { collection, id },
  };
}

/** Nothing, if there is no field to write. */
function withValues(context: StepContext, update: Update, filledIn: Values = {}): Update | undefined {
  const all = { ...filledIn, ...update.values };
  if (Object.keys(all).length === 0) return undefined;

  return { ...update, values: context.records.prepareUpdate(update.collection, all) };
}

async function write(context: StepContext, update: Update, filledIn?: Values): Promise<Decision> {
  const complete = withValues(context, update, filledIn);

  return complete
    ? { kind: 'effect', intent: await intentOf(context, complete) }
    : { kind: 'done', data: { result: { values: {} } } };
}

/** Values that a person has filled in may take rows along which nobody has seen. Those are shown first. */
async function writeApproved(context: StepContext, asked: ChangeIntent, approved: Update): Promise<Decision> {
  const { values: filledIn = {} } = context.answer ?? {};
  const isAsAsked = Object.keys(filledIn).every((field) => Object.hasOwn(approved.values, field));
  if (isAsAsked && withValues(context, approved)) return { kind: 'effect', intent: asked };

  const decision = await write(context, approved, filledIn);
  const intent = decision.kind === 'effect' ? decision.intent : undefined;

  return intent?.type === 'change' && !isAsForeseen(asked.changes, intent.changes)
    ? context.ask({ kind: 'confirm', proposal: intent })
    : decision;
}
