import { CountersignError } from '../errors.ts';
import { parseDate } from './date.ts';
import { mapFields } from './fields.ts';
import { type Form, type FormField, MAX_LIST_ITEMS } from './form-schema.ts';
import { parseNumber, toJsonNumber } from './number.ts';
import type { Facts, FieldType, Types, Value, Values } from './value.ts';

export { type Form, type FormField, formFieldSchema, formSchema } from './form-schema.ts';

/** Something that holds a value: a field of a record or of a form, or a step's result. */
export interface Slot {
  name: string;
  type?: FieldType;
  enumValues?: string[];
  /** What a map holds, where that is known. */
  parts?: Slot[];
  /** What each map in a list holds. */
  items?: Slot[];
}

/** An action's or a tool's form, which may have types that a workflow's cannot. */
export type OutsideForm = Record<string, { type: string } & Pick<FormField, 'enum' | 'of'>>;

type SingleType = Exclude<FormField['type'], 'list'>;
type Reader = { type: FieldType; expected: string; read: (value: Value) => Value | undefined };

const MAX_NAME_SHOWN = 100;
const MAX_COMPLAINTS_PER_LIST = 10;

/** A JSON number past 2^53 was rounded before it got here. */
function isTrustworthy(value: Value): value is number {
  return typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
}

function readString(value: Value): Value | undefined {
  if (typeof value === 'string') return value;

  return isTrustworthy(value) || typeof value === 'boolean' ? String(value) : undefined;
}

function readNumber(value: Value): Value | undefined {
  if (isTrustworthy(value)) return value;

  const number = typeof value === 'string' ? parseNumber(value.trim()) : undefined;

  return number && toJsonNumber(number);
}

function readBoolean(value: Value): Value | undefined {
  const word = typeof value === 'string' ? value.trim().toLowerCase() : value;
  if (word === true || word === 'true') return true;

  return word === false || word === 'false' ? false : undefined;
}

function readDate(value: Value): Value | undefined {
  return typeof value === 'string' && parseDate(value.trim()) ? value.trim() : undefined;
}

function readRecordId(value: Value): Value | undefined {
  return typeof value === 'boolean' ? undefined : readString(value);
}

const READERS: Record<SingleType, Reader> = {
  string: { type: 'String', expected: 'text', read: readString },
  number: {
    type: 'Number',
    expected: 'a number, such as 12.5 (send a very large one as a string)',
    read: readNumber,
  },
  boolean: { type: 'Boolean', expected: 'true or false', read: readBoolean },
  date: { type: 'Date', expected: 'a date, such as 2026-03-31 or 2026-03-31T09:00:00Z', read: readDate },
  record: { type: 'String', expected: 'the id of a record', read: readRecordId },
};

/** What was read, which counts only if there is no complaint. */
type Reading<Read> = { value: Read; complaints: string[] };

function refusal(name: string, complaint: string): Reading<Value> {
  return { value: null, complaints: [`"${name}" ${complaint}.`] };
}

function isValues(value: Value): value is Values {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function readList({ of = {}, required }: FormField, given: Value, name: string): Reading<Value> {
  if (!Array.isArray(given)) return refusal(name, 'must be a list');
  if (given.length > MAX_LIST_ITEMS) return refusal(name, `must have at most ${MAX_LIST_ITEMS} items`);
  if (required && given.length === 0) return refusal(name, 'is required');

  const items = given.map((item, index) =>
    isValues(item)
      ? readFields(of, item, `${name}[${index}].`)
      : refusal(`${name}[${index}]`, `must be an object with the keys ${Object.keys(of).join(', ')}`),
  );

  return {
    value: items.map(({ value }) => value),
    complaints: items.flatMap(({ complaints }) => complaints).slice(0, MAX_COMPLAINTS_PER_LIST),
  };
}

function readField(field: FormField, given: Value, name: string): Reading<Value> {
  const isBlank = given === null || (typeof given === 'string' && given.trim() === '');
  if (field.type === 'list') return readList(field, isBlank ? [] : given, name);
  if (isBlank) return field.required ? refusal(name, 'is required') : { value: null, complaints: [] };

  const { read, expected } = READERS[field.type];
  const value = read(given);
  if (value === undefined) return refusal(name, `must be ${expected}`);

  if (field.enum && !field.enum.some((choice) => read(choice) === value)) {
    return refusal(name, `must be one of: ${field.enum.join(', ')}`);
  }

  return { value, complaints: [] };
}

function readFields(form: Form, given: Values, prefix: string): Reading<Values> {
  const answers = new Map(Object.entries(given));
  const unknown = [...answers.keys()].find((name) => !Object.hasOwn(form, name));
  const fields = Object.entries(form).map(([name, field]) => ({
    name,
    ...readField(field, answers.get(name) ?? null, prefix + name),
  }));

  return {
    value: Object.fromEntries(fields.map(({ name, value }) => [name, value])),
    complaints: [
      ...(unknown === undefined ? [] : [`"${prefix}${unknown.slice(0, MAX_NAME_SHOWN)}" is not expected.`]),
      ...fields.flatMap(({ complaints }) => complaints),
    ],
  };
}

function typesOf(form: Form): Types {
  return Object.fromEntries(
    Object.entries(form).map(([name, { type, of = {} }]) => [
      name,
      type === 'list' ? typesOf(of) : READERS[type].type,
    ]),
  );
}

/** Every field of the form is in the result. An optional one that is absent or blank is null, or an empty list. */
export function readForm(form: Form | undefined, given: Values | undefined): Facts {
  const { value, complaints } = readFields(form ?? {}, given ?? {}, '');
  if (complaints.length === 0) return { values: value, types: typesOf(form ?? {}) };

  const names = Object.keys(form ?? {});
  const valid = names.length > 0 ? `Valid names: ${names.join(', ')}.` : 'No values are taken.';

  throw new CountersignError('invalid_input', [...complaints, valid].join(' '));
}

/** The values that `readForm` gave, with what `idOf` makes of each `record` field, in lists too. */
export function mapRecordIds(
  form: Form | undefined,
  values: Values,
  idOf: (collection: string, id: string) => string,
): Values {
  return mapFields(values, (value, name) => {
    const { collection, of } = form?.[name] ?? {};
    if (of && Array.isArray(value)) return value.filter(isValues).map((item) => mapRecordIds(of, item, idOf));

    return collection !== undefined && typeof value === 'string' ? idOf(collection, value) : value;
  });
}

export function unreadableChoicesOf({ type, enum: choices = [] }: FormField): Value[] {
  return type === 'list' ? [] : choices.filter((choice) => READERS[type].read(choice) === undefined);
}

export function slotsOf(form: OutsideForm = {}): Slot[] {
  return Object.entries(form).map(([name, field]) => ({
    name,
    type: field.type === 'list' ? 'Array' : (READERS[field.type as SingleType]?.type ?? 'String'),
    enumValues: field.enum?.map(String),
    items: field.of && slotsOf(field.of),
  }));
}
