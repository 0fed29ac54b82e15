import { assignsTo, checkOn, tokenize, unquote } from '../check-constraints.ts';
import {
  type Column,
  type Constraint,
  type DeclaredKeys,
  emptyDescription,
  keyOf,
  type TableDescription,
  writeKindOf,
} from '../description.ts';
import type { Row } from '../driver.ts';
import { addCascades, OF_RULES, RULE_FIELDS } from './cascades.ts';
import { mysqlColumnType } from './column-type.ts';

const TABLES = `
  select t.table_name, t.table_type, e.transactions
  from information_schema.tables t left join information_schema.engines e on e.engine = t.engine
  where t.table_schema = database()`;

const COLUMN_FIELDS =
  'table_name, column_name, column_type, is_nullable, column_default is not null, extra, generation_expression';
const OF_COLUMNS = 'from information_schema.columns where table_schema = database()';

const INDEX_FIELDS = 'table_name, index_name, column_name';
const OF_INDEXES = 'from information_schema.statistics where table_schema = database() and non_unique = 0';

const REFERENCE_FIELDS =
  'table_name, constraint_name, column_name, referenced_table_name, referenced_column_name';
const OF_REFERENCES = `from information_schema.key_column_usage
  where table_schema = database() and referenced_table_schema = database()`;

/** Only a user with the TRIGGER privilege is shown these. */
const TRIGGER_FIELDS =
  'event_object_table, action_statement, action_timing, event_manipulation, trigger_name';
const OF_TRIGGERS = `from information_schema.triggers where trigger_schema = database()`;

/** Only a user with the SHOW VIEW privilege is shown a view's SQL. */
const VIEW_FIELDS = 'table_name, view_definition';
const OF_VIEWS = 'from information_schema.views where table_schema = database()';

const FUNCTIONS = `select routine_name from information_schema.routines where routine_type = 'FUNCTION'`;

const MARIADB_CHECKS = `
  select table_name, check_clause from information_schema.check_constraints where constraint_schema = database()`;

const MYSQL_CHECKS = `
  select table_name, check_clause from information_schema.check_constraints
  join information_schema.table_constraints using (constraint_schema, constraint_name)
  where constraint_schema = database() and constraint_type = 'CHECK'`;

function checksum(fields: string, source: string): string {
  return `(select sum(crc32(concat_ws('|', ${fields}))) ${source})`;
}

export const SCHEMA_VERSION = `select ${checksum(COLUMN_FIELDS, OF_COLUMNS)},
  ${checksum(INDEX_FIELDS, OF_INDEXES)}, ${checksum(REFERENCE_FIELDS, OF_REFERENCES)}, ${checksum(TRIGGER_FIELDS, OF_TRIGGERS)},
  ${checksum(RULE_FIELDS, OF_RULES)}, ${checksum(VIEW_FIELDS, OF_VIEWS)}`;

export async function readMysqlSchema(
  query: (text: string) => Promise<Row[]>,
  isMariadb: boolean,
  keys: DeclaredKeys = {},
): Promise<TableDescription[]> {
  const read = async (text: string): Promise<string[][]> =>
    (await query(text)).map((row) => row.map((cell) => String(cell ?? '')));

  const tables = new Map((await read(TABLES)).map(toTable).map((table) => [table.name, table]));

  async function forEachRow(
    text: string,
    add: (table: TableDescription, row: string[]) => void,
  ): Promise<void> {
    for (const [name = '', ...row] of await read(text)) {
      const table = tables.get(name);
      if (table) add(table, row);
    }
  }

  await forEachRow(`select ${COLUMN_FIELDS} ${OF_COLUMNS} order by ordinal_position`, (table, row) =>
    table.columns.push(toColumn(row)),
  );
  await forEachRow(`select ${INDEX_FIELDS} ${OF_INDEXES} order by index_name, seq_in_index`, addIndexColumn);
  await forEachRow(
    `select ${REFERENCE_FIELDS} ${OF_REFERENCES} order by ordinal_position`,
    addReferenceColumn,
  );
  await forEachRow(isMariadb ? MARIADB_CHECKS : MYSQL_CHECKS, addCheck);
  await addCascades(tables, read);
  await forEachRow(
    `select ${TRIGGER_FIELDS} ${OF_TRIGGERS}`,
    (table, [source = '', timing, event = '', name = '']) => {
      table.triggers.push({ name, kinds: [writeKindOf(event) ?? 'update'], source });
      if (timing !== 'BEFORE' || event !== 'INSERT') return;

      const body = tokenize(source);
      for (const column of table.columns) column.isFilledByTrigger ||= assignsTo(body, column);
    },
  );
  const functions = new Set((await read(FUNCTIONS)).flat().map((name) => name.toLowerCase()));
  await forEachRow(`select ${VIEW_FIELDS} ${OF_VIEWS}`, (view, [definition = '']) => {
    // A function that the company wrote may read any table.
    const callsOne = tokenize(definition).some(
      (token, at, tokens) => tokens[at + 1] === '(' && functions.has(unquote(token).toLowerCase()),
    );
    if (definition !== '' && !callsOne) view.definition = definition;
  });
  markLasting([...tables.values()]);

  if (!isMariadb)
    for (const table of tables.values())
      requireKey(table, Object.hasOwn(keys, table.name) ? keys[table.name] : undefined);

  return [...tables.values()];
}

/** A trigger that names a table with no transactions may write to it, and so may one that names that trigger's table. */
function markLasting(tables: TableDescription[]): void {
  const triggers = tables.flatMap((table) => table.triggers.map(({ source }) => ({ table, source })));
  const lasting = new Set(tables.filter(({ lacksTransactions }) => lacksTransactions));

  for (const reached of lasting) {
    for (const { table, source } of triggers) {
      if (
        !source
          .toLowerCase()
          .split(/[^\p{L}\p{N}_$]+/u)
          .includes(reached.name.toLowerCase())
      )
        continue;

      table.outlivesRollbackIn ??= reached.outlivesRollbackIn ?? reached.name;
      lasting.add(table);
    }
  }
}

function toTable([name = '', type, transactions]: string[]): TableDescription {
  return {
    ...emptyDescription(name, [name]),
    viewKind: type === 'VIEW' ? 'a view' : undefined,
    lacksTransactions: transactions === 'NO',
  };
}

function toColumn([name = '', type = '', nullable, hasDefault, extra = '', expression]: string[]): Column {
  const isAutoIncrement = extra.includes('auto_increment');

  return {
    name,
    ...mysqlColumnType(type),
    isNullable: nullable === 'YES',
    hasDefault: hasDefault === '1' || isAutoIncrement,
    isGenerated: /(VIRTUAL|STORED) GENERATED/.test(extra),
    ...(expression && { expression }),
    ...(/on update/i.test(extra) && { isSetOnUpdate: true }),
    isAutoIncrement,
  };
}

function findOrAdd<Entry extends Constraint>(entries: Entry[], entry: Entry): Entry {
  const existing = entries.find(({ name }) => name === entry.name);
  if (!existing) entries.push(entry);

  return existing ?? entry;
}

function addIndexColumn(table: TableDescription, [name, column = '']: string[]): void {
  if (name === 'PRIMARY') table.primaryKey.push(column);
  else findOrAdd(table.uniques, { name, columns: [] }).columns.push(column);
}

function addReferenceColumn(table: TableDescription, row: string[]): void {
  const [name, column = '', target = '', targetColumn = ''] = row;
  const foreignKey = findOrAdd(table.foreignKeys, { name, target, columns: [], targetColumns: [] });

  foreignKey.columns.push(column);
  foreignKey.targetColumns.push(targetColumn);
}

/** MariaDB's JSON is text under a `json_valid` check. */
function addCheck(table: TableDescription, [clause = '']: string[]): void {
  const tokens = tokenize(clause);
  const check = checkOn(table.columns, tokens);
  const column = table.columns.find(({ name }) => check.columns.includes(name));

  if (column && tokens[0] === 'json_valid' && tokens.length === 4) column.kind = 'json';
  else table.checks.push(check);
}

/** MySQL cannot say which default it gave a new row's key, so the caller has to give one. */
function requireKey(table: TableDescription, key = keyOf(table)): void {
  for (const column of table.columns.filter(
    ({ name, isAutoIncrement }) => key.includes(name) && !isAutoIncrement,
  )) {
    column.hasDefault = false;
    column.isFilledByTrigger = false;
  }
}
