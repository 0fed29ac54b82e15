import { actionOf, type Cascade, emptyDescription, type TableDescription } from '../description.ts';
import { failedWith } from '../driver.ts';

type Read = (text: string) => Promise<string[][]>;

export const RULE_FIELDS = 'constraint_schema, table_name, constraint_name, delete_rule, update_rule';
export const OF_RULES =
  'from information_schema.referential_constraints where unique_constraint_schema = database()';

/** Of every database on the server, since a foreign key may come from another. */
const KEY_COLUMNS = `
  select table_schema, table_name, constraint_name, table_schema = database(),
    column_name, referenced_table_name, referenced_column_name
  from information_schema.key_column_usage where referenced_table_schema = database()
  order by table_schema, table_name, constraint_name, ordinal_position`;

type Rules = Pick<Cascade, 'onDelete' | 'onUpdate'>;

/** InnoDB refuses where a key says SET DEFAULT. */
function rulesOf(...rules: (string | undefined)[]): Rules {
  const [onDelete, onUpdate] = rules.map((rule) => (rule === 'SET DEFAULT' ? undefined : actionOf(rule)));

  return { onDelete, onUpdate };
}

function quote(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}

/** MariaDB lists a key's rules only for a user who may write its table. Any other finds them in its definition. */
async function rulesInDefinition(read: Read, [schema = '', table = '', name = '']: string[]): Promise<Rules> {
  const [[, definition = ''] = []] = await read(`show create table ${quote(schema)}.${quote(table)}`);
  const clause = definition
    .split('\n')
    .find((line) => line.replaceAll('"', '`').includes(`CONSTRAINT ${quote(name)} `));
  const ruleOn = (event: string) => new RegExp(`ON ${event} (CASCADE|SET NULL)`).exec(clause ?? '')?.[1];

  return rulesOf(ruleOn('DELETE'), ruleOn('UPDATE'));
}

/** A table of another database is known by the columns of its foreign keys alone. */
function addOutsider(tables: Map<string, TableDescription>, path: string[], column: string): void {
  const name = path.join('.');
  const table = tables.get(name) ?? {
    ...emptyDescription(name, path),
    leftOutBecause: 'it is in another database',
  };
  tables.set(name, table);

  if (!table.columns.some((each) => each.name === column))
    table.columns.push({
      name: column,
      kind: 'other',
      isNullable: true,
      hasDefault: false,
      isGenerated: false,
    });
}

export async function addCascades(tables: Map<string, TableDescription>, read: Read): Promise<void> {
  const keyOf = (row: string[]): string => JSON.stringify(row.slice(0, 3));
  const listed = await read(`select ${RULE_FIELDS} ${OF_RULES}`);
  const rules = new Map(listed.map((row) => [keyOf(row), rulesOf(...row.slice(3))]));
  const cascades = new Map<string, Cascade>();

  for (const row of await read(KEY_COLUMNS)) {
    const [schema = '', table = '', , isOwn, column = '', target = '', targetColumn = ''] = row;
    const key = keyOf(row);
    const rule = rules.get(key) ?? (await rulesInDefinition(read, row).catch(unlessDenied));
    if (!rule?.onDelete && !rule?.onUpdate) continue;
    if (isOwn !== '1') addOutsider(tables, [schema, table], column);

    const holder = isOwn === '1' ? table : `${schema}.${table}`;
    const cascade = cascades.get(key) ?? { holder, columns: [], targetColumns: [], ...rule };
    if (!cascades.has(key)) tables.get(target)?.cascades.push(cascade);
    cascades.set(key, cascade);
    cascade.columns.push(column);
    cascade.targetColumns.push(targetColumn);
  }
}

function unlessDenied(error: unknown): undefined {
  if (!failedWith(error, 'denied')) throw error;
}
