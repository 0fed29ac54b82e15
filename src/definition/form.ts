import { CountersignError } from '../errors.ts';
import { countInDigits } from './counts.ts';
import { readCsv } from './csv/sheet.ts';
import { mapFields } from './fields.ts';
import { FILE_PARTS, type FileValue, isFile } from './file.ts';
import { breachOf, isBlank, READERS, type SingleType } from './form-readers.ts';
import { type Form, type FormField, MAX_LIST_ITEMS } from './form-schema.ts';
import { type Facts, type FieldType, isValues, type Types, type Value, type Values } from './value.ts';

export { type Form, type FormField, formFieldSchema, formSchema, mustBeGiven } from './form-schema.ts';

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

const MAX_NAME_SHOWN = 100;
const MAX_COMPLAINTS_PER_LIST = 10;
const MAX_COMPLAINTS = 3 * MAX_LIST_ITEMS;

/** A record or a file that a form names. Only the server can tell whether there is one. */
export interface Reference {
  field: FormField;
  value: Value;
  /** What a message calls the place. */
  place: string;
}

/** The values count only if there is no complaint. */
export interface FormReading extends Facts {
  complaints: string[];
  references: Reference[];
}

type Notes = Pick<FormReading, 'complaints' | 'references'>;

function refuse({ complaints }: Notes, place: string, complaint: string): null {
  complaints.push(`${place} ${complaint}.`);

  return null;
}

function readSheet(of: Form, text: string, place: string, notes: Notes): Value[] | null {
  const sheet = readCsv(of, text);
  if (typeof sheet === 'string') return refuse(notes, place, sheet);

  return sheet.rows.map(({ number, cells, problems, isTooLong }) => {
    const row = `${place}, row ${number}`;
    if (isTooLong) return refuse(notes, row, 'has more cells than the header');

    return mapFields(of, (field, name) => {
      const cell = `${row}, column "${sheet.headings.get(name) ?? name}"`;
      const problem = problems.get(name);

      return problem ? refuse(notes, cell, problem) : readField(field, cells.get(name) ?? null, cell, notes);
    });
  });
}

function readItems(of: Form, given: Value, place: string, notes: Notes): Value[] | null {
  if (!Array.isArray(given)) return refuse(notes, place, 'must be a list, or CSV text');
  if (given.length > MAX_LIST_ITEMS)
    return refuse(notes, place, `must have at most ${countInDigits(MAX_LIST_ITEMS)} items`);

  const own = { ...notes, complaints: [] };
  const path = place.slice(1, -1);
  const items = given.map((item, index) =>
    isValues(item)
      ? readFields(of, item, `${path}[${index}].`, own)
      : refuse(own, `"${path}[${index}]"`, `must be an object with the keys ${Object.keys(of).join(', ')}`),
  );
  notes.complaints.push(...own.complaints.slice(0, MAX_COMPLAINTS_PER_LIST));

  return items;
}

function readList({ of = {}, required }: FormField, given: Value, place: string, notes: Notes): Value {
  const items =
    typeof given === 'string' ? readSheet(of, given, place, notes) : readItems(of, given ?? [], place, notes);

  return required && items?.length === 0 ? refuse(notes, place, 'is required') : items;
}

function readField(field: FormField, filledIn: Value, place: string, notes: Notes): Value {
  const given = [filledIn, field.default].find((each) => !isBlank(each)) ?? null;
  if (field.type === 'list') return readList(field, given, place, notes);
  if (given === null) return field.required ? refuse(notes, place, 'is required') : null;

  const { read, expected } = READERS[field.type];
  const value = read(given);
  if (value === undefined) return refuse(notes, place, `must be ${expected}`);

  const breach = breachOf(field, value);
  if (breach) return refuse(notes, place, breach);
  if (field.type === 'record' || field.type === 'file') notes.references.push({ field, value, place });

  return value;
}

function readFields(form: Form, given: Values, prefix: string, notes: Notes): Values {
  const answers = new Map(Object.entries(given));
  const unknown = [...answers.keys()].find((name) => !Object.hasOwn(form, name));
  if (unknown !== undefined)
    refuse(notes, `"${prefix}${unknown.slice(0, MAX_NAME_SHOWN)}"`, 'is not expected');

  return mapFields(form, (field, name) =>
    readField(field, answers.get(name) ?? null, `"${prefix}${name}"`, notes),
  );
}

function typesOf(form: Form): Types {
  return Object.fromEntries(
    Object.entries(form).map(([name, { type, of = {} }]) => [
      name,
      type === 'list' ? typesOf(of) : READERS[type].type,
    ]),
  );
}

/** Every field of the form is in the result. One that is absent or blank has its default, or is null or an empty list. */
export function tryForm(form: Form = {}, given: Values = {}): FormReading {
  const notes = { complaints: [], references: [] };

  return { values: readFields(form, given, '', notes), types: typesOf(form), ...notes };
}

export function refusalOfForm(form: Form = {}, complaints: string[]): CountersignError {
  const names = Object.keys(form);
  const valid = names.length > 0 ? `Valid names: ${names.join(', ')}.` : 'No values are taken.';
  const more = complaints.length - MAX_COMPLAINTS;
  const lines = [...complaints.slice(0, MAX_COMPLAINTS), ...(more > 0 ? [`There are ${more} more.`] : [])];

  return new CountersignError('invalid_input', `${lines.join('\n')} ${valid}`);
}

/** For values that a run already holds, where a file is one that has been looked up. */
export function readForm(form: Form | undefined, given: Values | undefined): Facts {
  const { values, types, complaints, references } = tryForm(form, given);
  const noFiles = references.filter(({ field, value }) => field.type === 'file' && !isFile(value));
  const all = [...complaints, ...noFiles.map(({ place }) => `${place} must be a file.`)];
  if (all.length > 0) throw refusalOfForm(form, all);

  return { values, types };
}

/** The values that a form gave, with what `convert` makes of each single one, in lists too. */
export function mapAnswers(
  form: Form | undefined,
  values: Values,
  convert: (value: Value, field: FormField) => Value,
): Values {
  return mapFields(values, (value, name) => {
    const field = form && Object.hasOwn(form, name) ? form[name] : undefined;
    if (!field || value === null) return value;

    return field.of && Array.isArray(value)
      ? value.filter(isValues).map((item) => mapAnswers(field.of, item, convert))
      : convert(value, field);
  });
}

/** The files that a form's `file` fields hold. */
export function filesAnswered(form: Form | undefined, values: Values): FileValue[] {
  const files: FileValue[] = [];
  if (!hasFileField(form)) return files;

  mapAnswers(form, values, (value, { type }) => {
    if (type === 'file' && isFile(value)) files.push(value);

    return value;
  });

  return files;
}

export function hasFileField(form: Form = {}): boolean {
  return Object.values(form).some(({ type, of }) => type === 'file' || hasFileField(of));
}

/** What the fields hold before anything is filled in. */
export function defaultsOf(form: Form | undefined): Facts {
  const { values, types } = tryForm(form);

  return {
    values: mapFields(values, (value, name) => (isBlank(form?.[name]?.default) ? null : value)),
    types,
  };
}

/** The keys of a field that contradict its type or each other. */
export function contradictionsIn(name: string, field: FormField): { key: string; message: string }[] {
  const { type, min, max } = field;
  const { read, expected } = READERS[type === 'list' ? 'string' : type];
  const unreadable = (['min', 'max'] as const)
    .filter((key) => field[key] !== undefined && read(field[key]) === undefined)
    .map((key) => ({ key, message: `"${key}" of "${name}" must be ${expected}.` }));
  if (unreadable.length > 0) return unreadable;
  if (min !== undefined && breachOf({ type, required: false, max }, min))
    return [{ key: 'min', message: `"min" of "${name}" is above its "max".` }];
  if (isBlank(field.default)) return [];

  return tryForm({ [name]: field }).complaints.map((complaint) => ({
    key: 'default',
    message: `The default of ${complaint}`,
  }));
}

export function unreadableChoicesOf({ type, enum: choices = [] }: FormField): Value[] {
  return type === 'list' ? [] : choices.filter((choice) => READERS[type].read(choice) === undefined);
}

const FILE_SLOTS = FILE_PARTS.map((name): Slot => ({ name, type: name === 'size' ? 'Number' : 'String' }));

export function slotsOf(form: OutsideForm = {}): Slot[] {
  return Object.entries(form).map(([name, field]) => ({
    name,
    type: field.type === 'list' ? 'Array' : (READERS[field.type as SingleType]?.type ?? 'String'),
    enumValues: field.enum?.map(String),
    ...(field.type === 'file' && { parts: FILE_SLOTS }),
    items: field.of && slotsOf(field.of),
  }));
}
