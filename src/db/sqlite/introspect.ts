import { checkOn, namesColumn, splitAtCommas, tokenize, unquote } from '../check-constraints.ts';
import { type Column, emptyDescription, type TableDescription } from '../description.ts';
import type { Row } from '../driver.ts';
import { sqliteColumnType } from './column-type.ts';
import type { SqliteConnection } from './connection.ts';
import { addCascade, addTrigger, TRIGGERS } from './consequences.ts';

const OWN_TABLES = `(select name from sqlite_schema where type = 'table' and rootpage > 0) t`;

const TABLES = `
  select l.name, l.type, s.sql from pragma_table_list l join sqlite_schema s on s.name = l.name
  where l.schema = 'main' and s.type in ('table', 'view') and l.type <> 'shadow' and l.name not glob 'sqlite_*'`;

/** A key that has no index of its own is the rowid, which SQLite fills in. */
const COLUMNS = `
  select t.name, c.name, c.type, c."notnull" or c.pk > 0, c.hidden > 0, c.pk,
    c.dflt_value is not null
      or (c.pk > 0 and not exists (select 1 from pragma_index_list(t.name) where origin = 'pk'))
  from ${OWN_TABLES}, pragma_table_xinfo(t.name) c order by t.name, c.cid`;

const UNIQUES = `
  select t.name, json_group_array(c.name order by c.seqno)
  from ${OWN_TABLES}, pragma_index_list(t.name) i, pragma_index_info(i.name) c
  where i."unique" and not i.partial and i.origin <> 'pk'
  group by t.name, i.name having count(c.name) = count(*)`;

const FOREIGN_KEYS = `
  select t.name, f."table", json_group_array(f."from" order by f.seq), json_group_array(f."to" order by f.seq),
    f.on_delete, f.on_update,
    json_group_object(f."from", (select dflt_value from pragma_table_xinfo(t.name) where name = f."from"))
  from ${OWN_TABLES}, pragma_foreign_key_list(t.name) f group by t.name, f.id`;

const VIEW_KINDS: Record<string, string> = { view: 'a view', virtual: 'a virtual table' };

export async function readSqliteSchema(connection: SqliteConnection): Promise<TableDescription[]> {
  const tables = new Map<string, TableDescription>();
  const find = (name: unknown): TableDescription | undefined => tables.get(String(name).toLowerCase());
  const tableRows = (await connection.execute(TABLES)).rows;

  for (const [name, type] of tableRows) {
    const table = emptyDescription(String(name), [String(name)]);
    tables.set(table.name.toLowerCase(), { ...table, viewKind: VIEW_KINDS[String(type)] });
  }

  for (const [name, ...row] of (await connection.execute(COLUMNS)).rows) addColumn(find(name), row);

  for (const [name, columns] of (await connection.execute(UNIQUES)).rows) {
    find(name)?.uniques.push({ columns: JSON.parse(String(columns)) });
  }

  for (const [name, target, ...row] of (await connection.execute(FOREIGN_KEYS)).rows) {
    addForeignKey(find(name), find(target), row);
  }

  for (const [name, ...row] of (await connection.execute(TRIGGERS)).rows) addTrigger(find(name), row);

  for (const [name, , definition] of tableRows) addChecks(find(name), String(definition));
  for (const [name, , definition] of tableRows) addSources(find(name), String(definition));

  for (const [name, , definition] of tableRows) {
    const table = find(name);
    if (table && /conflict/i.test(String(definition))) {
      table.replacesOnConflict = / on conflict replace /i.test(tokenize(String(definition)).join(' '));
    }
  }

  return [...tables.values()];
}

function addColumn(table: TableDescription | undefined, row: Row): void {
  if (!table) return;

  const [name, declared, isNotNull, isGenerated, keyPosition, hasDefault] = row;
  if (keyPosition) table.primaryKey[Number(keyPosition) - 1] = String(name);

  table.columns.push({
    name: String(name),
    ...sqliteColumnType(String(declared)),
    isNullable: !isNotNull,
    hasDefault: Boolean(hasDefault),
    isGenerated: Boolean(isGenerated),
  });
}

/** A reference may spell its target in another letter case, and may leave out the columns of the target's key. */
function addForeignKey(
  table: TableDescription | undefined,
  target: TableDescription | undefined,
  row: Row,
): void {
  if (!table || !target) return;

  const columns: string[] = JSON.parse(String(row[0]));
  const named: (string | null)[] = JSON.parse(String(row[1]));
  const targetColumns = named.flatMap((name, index) => {
    const wanted = (name ?? target.primaryKey[index])?.toLowerCase();

    return target.columns.find((column) => column.name.toLowerCase() === wanted)?.name ?? [];
  });

  const foreignKey = { columns, target: target.name, targetColumns };
  table.foreignKeys.push(foreignKey);
  addCascade(table, target, foreignKey, row.slice(2));
}

function addSources(table: TableDescription | undefined, definition: string): void {
  if (table?.viewKind) table.definition = definition;

  for (const column of table?.columns.filter(({ isGenerated }) => isGenerated) ?? []) {
    const tokens = tokenize(definition);
    const own = splitAtCommas(tokens.slice(tokens.indexOf('(') + 1)).find(([name = '']) =>
      namesColumn(name, column),
    );
    column.expression = own?.slice(1).join(' ') ?? definition;
  }
}

function addChecks(table: TableDescription | undefined, definition: string): void {
  if (!table || !/check/i.test(definition)) return;

  for (const clause of checkClauses(tokenize(definition))) {
    table.checks.push(checkOn(table.columns, clause));
    applyEnum(table.columns, clause);
  }
}

/** The tokens inside the parentheses of each CHECK. */
function checkClauses(tokens: string[]): string[][] {
  const clauses: string[][] = [];
  let depth = 0;

  for (const [index, token] of tokens.entries()) {
    if (depth > 0) {
      depth += Number(token === '(') - Number(token === ')');
      if (depth > 0) clauses.at(-1)?.push(token);
    } else if (token === '(' && tokens[index - 1]?.toLowerCase() === 'check') {
      depth = 1;
      clauses.push([]);
    }
  }

  return clauses;
}

/** `CHECK (status IN ('a', 'b'))` is how SQLite spells an enum. */
function applyEnum(columns: Column[], [subject = '', keyword, opening, ...rest]: string[]): void {
  const column = columns.find((candidate) => candidate.kind === 'text' && namesColumn(subject, candidate));
  const items = rest.slice(0, -1).filter((token) => token !== ',');
  const isList =
    keyword?.toLowerCase() === 'in' && opening === '(' && items.every((item) => item.startsWith("'"));
  if (!column || !isList) return;

  column.kind = 'enum';
  column.labels = items.map(unquote);
}
