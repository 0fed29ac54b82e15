import { hash } from 'node:crypto';
import { RECEIPTS_TABLE } from '../../db/description.ts';
import { type Driver, failedWith } from '../../db/driver.ts';
import type { Sql } from '../../db/sql.ts';
import { sql } from '../../db/sql.ts';
import { fieldsNamed } from '../../definition/fields.ts';
import { CountersignError } from '../../errors.ts';
import type { ChangeSet, IndirectWrite, Write } from '../change-set.ts';
import { inBatches } from '../query/by-key.ts';
import type { Viewer } from '../viewer.ts';

/**
 * A receipt is a row with a digest of its writes. Whatever has no column is kept in the ids of further rows, its
 * notes: a prefix made from the receipt, a number, and text. Notes from 1 on hold the keys of new rows. Note 0 holds
 * the digest where the table lacks that column and may not be altered. Hex and digits sort alike in any collation.
 */
const PREFIX_LENGTH = 32;
const NUMBER_LENGTH = 4;
/** From here on a number is longer and begins with a mark, so that the notes still sort in their order. */
const FIRST_LONG_NOTE = 9000;
const LONG_MARK = '9';
const LONG_NUMBER_LENGTH = 8;
const LAST_NOTE = 9_999_999;
const NOTE_TEXT = /.{1,200}/g;
const DIGEST_LENGTH = 12;

type AnyWrite = Write | IndirectWrite;
type Place = Pick<Viewer, 'database' | 'driver' | 'schema'>;

/** Thrown to roll the transaction back. */
export class ReceiptExists extends Error {}

export function receiptsOf({ receiptsSchema = [] }: Driver): Sql {
  return sql.id(...receiptsSchema, RECEIPTS_TABLE);
}

function noteId(receipt: string, number: number, text = ''): string {
  const digits =
    number < FIRST_LONG_NOTE
      ? String(number).padStart(NUMBER_LENGTH, '0')
      : LONG_MARK + String(number).padStart(LONG_NUMBER_LENGTH - 1, '0');

  return prefixOf(receipt) + digits + text;
}

function prefixOf(receipt: string): string {
  return hash('sha256', receipt).slice(0, PREFIX_LENGTH);
}

function textOfNote(id: string): string {
  return id.slice(PREFIX_LENGTH + (id[PREFIX_LENGTH] === LONG_MARK ? LONG_NUMBER_LENGTH : NUMBER_LENGTH));
}

function withSortedKeys(value: unknown, leftOut?: string): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => withSortedKeys(item));

  const names = Object.keys(value).filter((name) => name !== leftOut);

  return fieldsNamed(names.sort(), (name) => withSortedKeys((value as Record<string, unknown>)[name]));
}

/** What a write expects is no part of what it does, and neither is the order of its keys. */
function digestOf(receipt: string, writes: AnyWrite[]): string {
  const deeds = writes.map((write) => withSortedKeys(write, 'expected'));

  return hash('sha256', receipt + JSON.stringify(deeds)).slice(0, DIGEST_LENGTH);
}

/** What follows `insert into`: the table with its columns, and the rows for them. */
export function receiptRowsOf(
  { database, driver, schema }: Place,
  receipt: string,
  writes: AnyWrite[],
): { target: Sql; rows: Sql } {
  const table = receiptsOf(driver);
  const digest = digestOf(receipt, writes);

  return schema.receiptsWithDigest.has(database)
    ? { target: sql`${table} (id, digest)`, rows: sql`values (${receipt}, ${digest})` }
    : { target: sql`${table} (id)`, rows: sql`values (${receipt}), (${noteId(receipt, 0, digest)})` };
}

export async function insertReceipt(viewer: Place, { receipt, writes }: ChangeSet<AnyWrite>): Promise<void> {
  if (receipt === undefined) return;

  const { target, rows } = receiptRowsOf(viewer, receipt, writes);
  await viewer.driver.run(sql`insert into ${target} ${rows}`).catch((error: unknown) => {
    throw failedWith(error, 'unique') ? new ReceiptExists() : error;
  });
}

export async function keepNewIds(
  { driver }: Viewer,
  { receipt }: ChangeSet<AnyWrite>,
  newIds: string[],
): Promise<void> {
  if (receipt === undefined || newIds.length === 0) return;

  const texts = Buffer.from(JSON.stringify(newIds)).toString('base64url').match(NOTE_TEXT) ?? [];
  const notes = texts.map((text, index) => sql`(${noteId(receipt, index + 1, text)})`);
  for (const batch of inBatches(notes))
    await driver.run(sql`insert into ${receiptsOf(driver)} (id) values ${sql.join(batch)}`);
}

async function readReceipt(
  { database, driver, schema }: Place,
  receipt: string,
): Promise<{ digest?: string; newIds: string[] }> {
  const firstNote = noteId(receipt, 0);
  const { rows } = await driver.run(
    sql`select id, ${schema.receiptsWithDigest.has(database) ? sql`digest` : sql`null`} from ${receiptsOf(driver)}
        where id = ${receipt} or id between ${firstNote} and ${noteId(receipt, LAST_NOTE)}`,
  );
  const notes = rows
    .map(([id]) => String(id))
    .filter((id) => id !== receipt)
    .sort();
  const texts = notes.map(textOfNote);
  const digest = notes[0]?.startsWith(firstNote)
    ? texts.shift()
    : rows.find(([, kept]) => kept !== null)?.[1];

  return {
    digest: digest === undefined ? undefined : String(digest),
    newIds: texts.length === 0 ? [] : JSON.parse(Buffer.from(texts.join(''), 'base64url').toString()),
  };
}

/** Refuses a receipt that other writes left, as a run from a restored store can meet. One with no digest is trusted. */
export async function readNewIds(
  place: Place,
  { receipt = '', writes }: ChangeSet<AnyWrite>,
): Promise<string[]> {
  const { digest, newIds } = await readReceipt(place, receipt);
  if (digest === undefined || digest === digestOf(receipt, writes)) return newIds;

  throw new CountersignError(
    'conflict',
    'The database shows that this step has already been written, with other values. These were not written. ' +
      'That happens after the store is restored from a backup: look at the records before trying again.',
  );
}

/** A receipt for no writes takes the place, so that a transaction which is still under way can no longer commit. */
export async function closeReceipt(place: Place, receipt: string): Promise<{ newIds: string[] } | undefined> {
  const { driver } = place;

  await driver
    .transaction(({ run }) =>
      insertReceipt({ ...place, driver: { ...driver, run } }, { receipt, writes: [] }),
    )
    .catch((error: unknown) => {
      if (!(error instanceof ReceiptExists)) throw error;
    });

  const { digest, newIds } = await readReceipt(place, receipt);

  return digest === digestOf(receipt, []) ? undefined : { newIds };
}
