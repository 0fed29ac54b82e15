import { type Parts, recordsFor } from '../core.ts';
import { MAX_CSV_BYTES } from '../definition/csv/sheet.ts';
import { type FileValue, HANDLE_PREFIX } from '../definition/file.ts';
import { type Form, type FormReading, mapAnswers, refusalOfForm, tryForm } from '../definition/form.ts';
import { breachOf } from '../definition/form-readers.ts';
import type { Facts, Value, Values } from '../definition/value.ts';
import { append } from '../machine/ledger.ts';
import type { User } from '../store/users.ts';
import { type FileAccess, type FileReader, findFile, loadFile } from './files.ts';
import { ownIdsOf } from './named-records.ts';

export type FormReader = FileReader & Parts<'database'>;

/** Who fills a form in. By default they may use their own fresh files. */
export interface Filler extends Partial<FileAccess> {
  user: User;
}

function accessOf({ user, userIds = [user.id], runId, takesSamples }: Filler): FileAccess {
  return { userIds, runId, takesSamples };
}

/** A list may be given as the handle of an uploaded CSV file. This puts the file's text in its place. */
export async function withUploadedLists(
  core: FileReader,
  filler: Filler,
  form: Form = {},
  given: Values = {},
): Promise<Values> {
  let values = given;

  for (const [name, value] of Object.entries(given)) {
    if (form[name]?.type !== 'list' || typeof value !== 'string' || !value.startsWith(HANDLE_PREFIX))
      continue;

    const file = await findFile(core, value, accessOf(filler));
    if (typeof file === 'string') throw refusalOfForm(form, [`"${name}" ${file}.`]);
    if (file.size > MAX_CSV_BYTES) throw refusalOfForm(form, [`"${name}" must be at most 1 MiB of text.`]);

    values = { ...values, [name]: (await loadFile(core, file, accessOf(filler))).buffer.toString() };
  }

  return values;
}

/**
 * Looks up the records and files that a form names. A record must be one that the filler can read, and gets its row's
 * own id, which expressions can compare.
 */
export async function lookUp(
  core: FormReader,
  filler: Filler,
  form: Form | undefined,
  reading: FormReading,
): Promise<FormReading> {
  if (reading.references.length === 0) return reading;

  const named = new Map<string, string[]>();
  const ownIds = new Map<string | undefined, Map<string, string>>();
  const files = new Map<Value, FileValue>();
  const complaints = [...reading.complaints];

  for (const { field, value } of reading.references)
    if (field.collection !== undefined) append(named, field.collection, String(value));
  for (const [collection, ids] of named)
    ownIds.set(collection, await ownIdsOf(recordsFor(core, filler.user), collection, ids));

  for (const { field, value, place } of reading.references) {
    if (field.type === 'file') {
      const file = await findFile(core, value, accessOf(filler), field);
      const complaint = typeof file === 'string' ? file : breachOf(field, file);
      if (complaint) complaints.push(`${place} ${complaint}.`);
      if (typeof file !== 'string') files.set(value, file);
    } else if (!ownIds.get(field.collection)?.has(String(value)))
      complaints.push(
        `${place} is unknown: "${field.collection}" has no record "${value}" that you can read.`,
      );
  }

  const values = mapAnswers(
    form,
    reading.values,
    (value, { type, collection }) =>
      (type === 'file' ? files.get(value) : ownIds.get(collection)?.get(String(value))) ?? value,
  );

  return { ...reading, values, complaints };
}

/** The values as they are given, and a way to look up what they name. All that is wrong with them is said at once. */
export async function readGiven(
  core: FormReader,
  filler: Filler,
  form: Form | undefined,
  given: Values | undefined,
): Promise<Facts & { lookedUp(): Promise<Facts> }> {
  const reading = tryForm(form, await withUploadedLists(core, filler, form, given));

  async function lookedUp(): Promise<Facts> {
    const { values, types, complaints } = await lookUp(core, filler, form, reading);
    if (complaints.length > 0) throw refusalOfForm(form, complaints);

    return { values, types };
  }

  if (reading.complaints.length > 0) await lookedUp();

  return { values: reading.values, lookedUp };
}

export async function readFormAs(
  core: FormReader,
  filler: Filler,
  form: Form | undefined,
  given: Values | undefined,
): Promise<Facts> {
  return (await readGiven(core, filler, form, given)).lookedUp();
}
