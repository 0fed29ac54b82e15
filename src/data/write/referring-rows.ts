import { type Column, keyOf, type Place } from '../../db/description.ts';
import { type Sql, sql } from '../../db/sql.ts';
import type { Value, Values } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';
import { MAX_WRITES } from '../change-set.ts';
import { quoted } from '../choices.ts';
import { inBatches, selectedFrom } from '../query/by-key.ts';
import { allOf, hasKeyAmong, type Source, selectList } from '../query/clauses.ts';
import { type Allowance, sizeOf } from '../query/size.ts';
import type { Dependent } from '../schema/dependents.ts';
import type { Table } from '../schema/table.ts';
import { decode, decodeRow } from '../values/decode.ts';
import type { Viewer } from '../viewer.ts';
import { refuseTooManyWrites } from './check.ts';

export interface Reading {
  locks: boolean;
  allowance: Allowance;
}

/** Hidden columns are found too. One that the database's user may not read makes it impossible to say what goes along. */
function columnsNamed(table: Table, names: string[]): Column[] {
  return names.map((name) => {
    const column = table.description.columns.find((each) => each.name === name);
    if (column) return column;

    throw new CountersignError(
      'forbidden',
      `A foreign key may carry this change on to rows of ${quoted(table.name)}, which the database does not let Countersign's own connection read.`,
    );
  });
}

/** The columns that the database holds unique in a table, collection or not. None, if it has no such. */
export function identityOf({ description, key, isKeyDeclared }: Table): Column[] {
  if (key.length > 0 && !isKeyDeclared) return key;

  const names = keyOf(description);
  const columns = names.flatMap((name) => description.columns.find((column) => column.name === name) ?? []);
  const isUsable =
    columns.length === names.length && !columns.some(({ kind }) => kind === 'json' || kind === 'array');

  return isUsable ? columns : [];
}

/** A row that will be deleted is read whole, and so is one that only its values tell from others. */
function columnsToRead({ table, columns }: Dependent, isDeleted: boolean): Column[] {
  const identity = identityOf(table);
  const referring = columnsNamed(table, columns);
  if (identity.length === 0) return table.description.columns;

  return [...new Set([...identity, ...referring, ...(isDeleted ? table.description.columns : [])])];
}

function placed({ table, alias = '' }: Source, { path, isOnly }: Place = table.description): Sql {
  return sql`${isOnly ? sql`only` : sql``} ${sql.id(...path)} as ${sql.id(alias)}`;
}

/**
 * The rows that refer to any of `parents`, each with its parent. The database matches them, under the collation
 * that its foreign key uses, and they are counted and measured before they are read.
 */
export async function referringRows<Parent extends { values: Values }>(
  { driver }: Viewer,
  {
    table,
    parents,
    dependent,
    isDeleted,
  }: { table: Table; parents: Parent[]; dependent: Dependent; isDeleted: boolean },
  { locks, allowance }: Reading,
): Promise<{ parent: Parent; values: Values }[]> {
  const { dialect } = driver;
  const identity = identityOf(table);
  const key = identity.length > 0 ? identity : columnsNamed(table, dependent.targetColumns);
  const keyIn = (values: Values): Value[] => key.map(({ name }) => values[name] ?? null);
  const byKey = new Map(parents.map((parent) => [JSON.stringify(keyIn(parent.values)), parent]));
  const keys = [...byKey.values()].map(({ values }) => keyIn(values)).filter((each) => !each.includes(null));

  const near = { table: { ...table, key }, alias: 'p' };
  const far = { table: dependent.table, alias: 'c' };
  const columns = columnsToRead(dependent, isDeleted);
  const pairs = dependent.columns.map(
    (name, index) => sql`${sql.id('p', dependent.targetColumns[index] ?? '')} = ${sql.id('c', name)}`,
  );
  const joined = sql`${placed(near, dependent.places?.target)} join ${placed(far, dependent.places?.holder)} on ${allOf(pairs)}`;
  const mayLock = locks && !table.description.deniesLocks && !dependent.table.description.deniesLocks;
  const found: { parent: Parent; values: Values }[] = [];
  let bytes = 0;

  for (const batch of inBatches(keys)) {
    const matching = sql`from ${joined} where ${hasKeyAmong(dialect, near, batch)} limit ${sql.lit(MAX_WRITES + 1)}`;
    const sizes = sql`select ${sizeOf(dialect, selectedFrom(far, columns))} as bytes ${matching}`;
    const [[count, size] = []] = (await driver.run(sql`select count(*), sum(bytes) from (${sizes}) sizes`))
      .rows;
    if (Number(count) === 0) continue;

    bytes += Number(size);
    refuseTooManyWrites(found.length + Number(count));
    allowance.admit(bytes);

    const list = sql`${selectList(dialect, near, key)}, ${selectList(dialect, far, columns)}`;
    const read = (lock: Sql) => driver.run(sql`select ${list} ${matching} ${lock}`);
    const locked = mayLock ? await read(dialect.parentLockClause) : undefined;
    // A locking read leaves out the rows that a row policy lets us read and not write.
    const { rows } = locked && !dependent.table.description.hidesRows ? locked : await read(sql``);

    for (const row of rows) {
      const parent = byKey.get(JSON.stringify(keyIn(decodeRow(key, row))));
      if (parent) found.push({ parent, values: decodeRow(columns, row.slice(key.length)) });
    }
  }

  return found;
}

/** What SET DEFAULT puts into the key's columns. */
export async function defaultsOf(
  { driver }: Viewer,
  { table, columns, defaults = {} }: Dependent,
): Promise<Values> {
  const { dialect, run } = driver;
  const values: [string, Value][] = [];

  for (const column of columnsNamed(table, columns)) {
    const expression = sql.raw(`(${defaults[column.name] ?? 'null'})`);
    const { rows } = await run(sql`select ${dialect.select(column, expression)}`);
    values.push([column.name, decode(column, rows[0]?.[0])]);
  }

  return Object.fromEntries(values);
}
