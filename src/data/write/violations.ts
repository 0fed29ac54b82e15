import type { Constraint } from '../../db/description.ts';
import type { DatabaseFailure } from '../../db/driver.ts';
import { sql } from '../../db/sql.ts';
import type { Values } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';
import { quoted } from '../choices.ts';
import { parseIds } from '../query/by-key.ts';
import { allOf, hasKeyAmong, holdsValues, rootOf, tableName } from '../query/clauses.ts';
import type { Table } from '../schema/table.ts';
import type { Viewer } from '../viewer.ts';

/** One statement of a set. */
export interface Attempt {
  /** The write's place in the set. */
  index: number;
  table: Table;
  /** Absent for a deletion. */
  values?: Values;
  incremented?: string[];
  id?: string;
}

/** Each costs a few look-ups. */
const MAX_SUSPECTS = 50;

/** Puts a constraint's refusal in plain words, after the rollback. In a set of several, it names the write too. */
export async function explainViolation(
  viewer: Viewer,
  cause: DatabaseFailure,
  attempts: Attempt[],
  writeCount: number,
): Promise<CountersignError> {
  const refusal = (message: string) => new CountersignError('constraint_violation', message, { cause });

  for (const attempt of attempts.slice(0, MAX_SUSPECTS)) {
    const fields = await suspects(viewer, attempt, cause);
    if (fields.length === 0 && attempts.length > 1 && writeCount > 1) continue;

    const reason = explain(attempt, cause, fields);

    return refusal(writeCount > 1 ? `${describeAttempt(attempt, writeCount)} ${reason}` : reason);
  }

  return refusal(
    cause.kind === 'foreign-key'
      ? 'These writes would break a link between records, so nothing was written.'
      : 'A rule of the database refused these writes, so nothing was written.',
  );
}

function describeAttempt({ index, table, id }: Attempt, writeCount: number): string {
  const record = id === undefined ? 'a new record' : `the record ${quoted(id)}`;

  return `Write ${index + 1} of ${writeCount}, to ${record} of ${quoted(table.name)}, failed, so nothing was written.`;
}

function explain(
  { table, id, values, incremented = [] }: Attempt,
  failure: DatabaseFailure,
  fields: string[],
): string {
  const collection = quoted(table.name);

  if (!values) {
    const reason =
      failure.kind === 'check' ? 'a rule of the database forbids it' : 'other records refer to them';

    return `The records of ${collection} cannot be deleted: ${reason}.`;
  }

  const names =
    (fields.length > 0 ? fields : [...Object.keys(values), ...incremented]).map(quoted).join(', ') ||
    'its fields';

  switch (failure.kind) {
    case 'unique':
      return `Another record of ${collection} already has this value for ${names}.`;
    case 'foreign-key':
      return fields.length > 0
        ? `The value for ${names} refers to a record that does not exist.`
        : `The value for ${names} would break a link between records.`;
    case 'not-null': {
      const unfilled = [...table.columns.values()].filter(
        ({ name, isFilledByTrigger }) =>
          isFilledByTrigger && id === undefined && !Object.hasOwn(values, name),
      );

      return unfilled.length > 0
        ? `The database requires a value that it did not supply, perhaps for ${unfilled.map(({ name }) => quoted(name)).join(', ')}.`
        : `The database requires a value that cannot be given through ${collection}.`;
    }
    default:
      return `The database does not allow this value for ${names}.`;
  }
}

/** SQLite and MySQL name the constraint only in their error's text, so it is found from the schema and the rows. */
async function suspects(viewer: Viewer, attempt: Attempt, failure: DatabaseFailure): Promise<string[]> {
  const { table, values = {}, incremented = [] } = attempt;
  const { primaryKey, uniques, foreignKeys, checks } = table.description;
  const isSuspect = ({ name, columns }: Constraint): boolean =>
    columns.some((column) => Object.hasOwn(values, column) || incremented.includes(column)) &&
    (!name || !failure.constraint || name === failure.constraint);

  const broken: Constraint[] = failure.kind === 'check' ? checks.filter(isSuspect) : [];

  for (const unique of failure.kind === 'unique'
    ? [{ columns: primaryKey }, ...uniques].filter(isSuspect)
    : []) {
    const probe = { table, names: unique.columns, except: attempt.id };
    if ((await hasRow(viewer, probe, unique, values)) !== false) broken.push(unique);
  }

  for (const key of failure.kind === 'foreign-key' ? foreignKeys.filter(isSuspect) : []) {
    if (key.declared) continue;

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
