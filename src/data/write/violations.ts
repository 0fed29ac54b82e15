import { sql } from 'kysely';
import type { Values } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';
import { quoted } from '../choices.ts';
import { type DatabaseFailure, failedWith } from '../driver.ts';
import { parseIds } from '../query/by-key.ts';
import { allOf, hasKeyAmong, holdsValues, rootOf, tableName } from '../query/clauses.ts';
import type { Constraint, Table } from '../schema/table.ts';
import type { Viewer } from '../viewer.ts';
import type { Writing } from './statements.ts';

export interface Attempt {
  table: Table;
  /** Absent for a deletion. Read only after a failure, so the work may fill it in. */
  values?: Values;
  /** The record being updated. */
  id?: string;
  sharesCommit?: boolean;
}

/** Runs a write in a transaction, and puts a constraint's refusal in plain words. */
export async function attemptWrite<Result>(
  viewer: Viewer,
  attempt: Attempt,
  work: (writing: Writing) => Promise<Result>,
): Promise<Result> {
  const { table, sharesCommit = false } = attempt;

  try {
    return await viewer.driver.transaction((transaction) => work({ viewer, transaction, table }), {
      sharesCommit,
    });
  } catch (cause) {
    if (!failedWith(cause, 'unique', 'foreign-key', 'not-null', 'check', 'bad-value')) throw cause;

    throw new CountersignError('constraint_violation', await explain(viewer, attempt, cause), { cause });
  }
}

/** SQLite and MySQL name the constraint only in their error's text, so it is found from the schema and the rows. */
async function explain(viewer: Viewer, attempt: Attempt, failure: DatabaseFailure): Promise<string> {
  const { table, values } = attempt;
  const collection = quoted(table.name);

  if (!values) {
    const reason =
      failure.kind === 'check' ? 'a rule of the database forbids it' : 'other records refer to them';

    return `The records of ${collection} cannot be deleted: ${reason}.`;
  }

  const fields = await suspects(viewer, attempt, failure);
  const names = (fields.length > 0 ? fields : Object.keys(values)).map(quoted).join(', ') || 'its fields';

  switch (failure.kind) {
    case 'unique':
      return `Another record of ${collection} already has this value for ${names}.`;
    case 'foreign-key':
      return fields.length > 0
        ? `The value for ${names} refers to a record that does not exist.`
        : `The value for ${names} would break a link between records.`;
    case 'not-null':
      return `The database requires a value that cannot be given through ${collection}.`;
    default:
      return `The database does not allow this value for ${names}.`;
  }
}

async function suspects(viewer: Viewer, attempt: Attempt, failure: DatabaseFailure): Promise<string[]> {
  const { table, values = {} } = attempt;
  const { primaryKey, uniques, foreignKeys, checks } = table.description;
  const isSuspect = ({ name, columns }: Constraint): boolean =>
    columns.some((column) => Object.hasOwn(values, column)) &&
    (!name || !failure.constraint || name === failure.constraint);

  const broken: Constraint[] = failure.kind === 'check' ? checks.filter(isSuspect) : [];

  for (const unique of failure.kind === 'unique'
    ? [{ columns: primaryKey }, ...uniques].filter(isSuspect)
    : []) {
    const probe = { table, names: unique.columns, except: attempt.id };
    if ((await hasRow(viewer, probe, unique, values)) !== false) broken.push(unique);
  }

  for (const key of failure.kind === 'foreign-key' ? foreignKeys.filter(isSuspect) : []) {
    const target = viewer.schema.tables.get(key.target);
    const isEmpty = key.columns.some((name) => values[name] === null);
    const exists = target && (await hasRow(viewer, { table: target, names: key.targetColumns }, key, values));
    if (!isEmpty && !exists) broken.push(key);
  }

  return [...new Set(broken.flatMap((constraint) => constraint.columns))].filter((name) =>
    table.columns.has(name),
  );
}

/** `undefined` where the write does not give all of the constraint's columns, or the look-up fails. */
async function hasRow(
  { driver }: Viewer,
  { table, names, except }: { table: Table; names: string[]; except?: string },
  constraint: Constraint,
  values: Values,
): Promise<boolean | undefined> {
  const columns = names.flatMap((name) => table.columns.get(name) ?? []);
  const written = constraint.columns.map((name) => values[name]).filter((value) => value !== undefined);
  if (columns.length < names.length || written.length < names.length) return undefined;

  const source = rootOf(table);
  const isSelf = hasKeyAmong(driver.dialect, source, parseIds(table, except ? [except] : []));
  const where = allOf([holdsValues(driver.dialect, source, columns, written), sql`not (${isSelf})`]);

  return driver.run(sql`select 1 from ${tableName(source)} where ${where} limit 1`).then(
    ({ rows }) => rows.length > 0,
    () => undefined,
  );
}
