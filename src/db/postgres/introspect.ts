import { assignsTo, tokenize } from '../check-constraints.ts';
import { emptyDescription, type TableDescription } from '../description.ts';
import type { Row } from '../driver.ts';
import { type PostgresType, postgresColumnType } from './column-type.ts';
import { addConsequences, columnNames } from './consequences.ts';
import { addKeysOfPartitions } from './partitions.ts';

export const STORE_SCHEMAS = `'countersign', 'countersign_jobs'`;

// pg_catalog throughout: information_schema hides keys from a role that may only SELECT.
const RELATIONS = `
  select c.oid, c.xmin as version, n.oid as namespace, n.nspname, c.relname, c.relkind
  from pg_catalog.pg_class c join pg_catalog.pg_namespace n on n.oid = c.relnamespace
  where c.relkind in ('r', 'p', 'v', 'm', 'f') and not c.relispartition and n.nspname !~ '^pg_'
    and n.nspname not in ('information_schema', ${STORE_SCHEMAS})`;

/** Every change to a catalog row gives it a new xmin. */
export const SCHEMA_VERSION = `
  with r as (${RELATIONS})
  select count(*), sum(version::text::bigint) from (
    select version from r
    union all select xmin from pg_catalog.pg_namespace where oid in (select namespace from r)
    union all select xmin from pg_catalog.pg_attribute where attnum > 0 and attrelid in (select oid from r)
    union all select xmin from pg_catalog.pg_constraint where contype in ('f', 'p') or conrelid in (select oid from r)
    union all select xmin from pg_catalog.pg_inherits
    union all select xmin from pg_catalog.pg_index where indrelid in (select oid from r)
    union all select xmin from pg_catalog.pg_enum
    union all select xmin from pg_catalog.pg_attrdef where adrelid in (select oid from r)
    union all select xmin from pg_catalog.pg_rewrite where ev_class in (select oid from r)
    union all select xmin from pg_catalog.pg_trigger where not tgisinternal
    union all select xmin from pg_catalog.pg_proc where oid in (select tgfoid from pg_catalog.pg_trigger where not tgisinternal)
  ) versions`;

const TABLES = `
  select oid, nspname, relname, relkind, nspname = current_schema(),
    has_schema_privilege(namespace, 'usage') and has_any_column_privilege(oid, 'select'),
    has_any_column_privilege(oid, 'update'),
    relkind = 'r' and exists (select from pg_catalog.pg_inherits where inhparent = r.oid), row_security_active(oid)
  from (${RELATIONS}) r`;

const TYPES = `
  select t.oid, json_build_object(
    'name', t.typname, 'base', nullif(t.typbasetype, 0)::text, 'modifier', t.typtypmod,
    'element', case when t.typinput = 'pg_catalog.array_in'::regproc then t.typelem::text end,
    'castTo', case when t.typdelim <> ',' then format_type(t.oid, null) end,
    'scale', case when t.typname = 'money' then scale(0::money::numeric) end,
    'labels', case when t.typtype = 'e' then (
      select json_agg(enumlabel order by enumsortorder) from pg_catalog.pg_enum where enumtypid = t.oid
    ) end)
  from pg_catalog.pg_type t where t.typtype <> 'c'`;

const COLUMNS = `
  select a.attrelid, a.attname, a.atttypid, a.atttypmod, a.attnotnull or t.typnotnull,
    a.atthasdef or a.attidentity <> '' or t.typdefault is not null, a.attgenerated <> '' or a.attidentity = 'a',
    a.attcollation in (select oid from pg_catalog.pg_collation where not collisdeterministic)
  from pg_catalog.pg_attribute a join (${RELATIONS}) r on r.oid = a.attrelid
    join pg_catalog.pg_type t on t.oid = a.atttypid
  where a.attnum > 0 and not a.attisdropped and has_column_privilege(a.attrelid, a.attnum, 'select')
  order by a.attrelid, a.attnum`;

const CONSTRAINTS = `
  select conrelid, contype::text, conname, ${columnNames('conrelid', 'conkey')},
    confrelid, ${columnNames('confrelid', 'confkey')}
  from pg_catalog.pg_constraint where contype in ('p', 'f', 'c') and conrelid in (select oid from (${RELATIONS}) r)
  union all
  select indrelid, 'u', relname, ${columnNames('indrelid', '(indkey::int2[])[0:indnkeyatts - 1]')}, null, null
  from pg_catalog.pg_index join pg_catalog.pg_class i on i.oid = indexrelid
  where indisunique and indisvalid and not indisprimary and indpred is null and indexprs is null
    and indrelid in (select oid from (${RELATIONS}) r)
  order by 3`;

/** The bits of `tgtype` for a row-level trigger before an insert. */
const BEFORE_INSERT = `tgtype & 7 = 7 and tgenabled in ('O', 'A')`;

const TRIGGERS = `
  select tgrelid, prosrc, encode(tgargs, 'escape')
  from pg_catalog.pg_trigger join pg_catalog.pg_proc p on p.oid = tgfoid where ${BEFORE_INSERT}`;

/** The tables that may route a new row, each with its columns' defaults and sequences. */
const ROUTING = `
  select c.oid, a.attname, pg_get_expr(d.adbin, d.adrelid), quote_literal(s.oid)
  from pg_catalog.pg_class c join pg_catalog.pg_attribute a on a.attrelid = c.oid and a.attnum > 0
    left join pg_catalog.pg_attrdef d on d.adrelid = c.oid and d.adnum = a.attnum and a.attgenerated = ''
    left join lateral (
      select q.oid from pg_catalog.pg_depend e join pg_catalog.pg_class q on q.relkind = 'S' and q.oid = case
        when e.classid = 'pg_catalog.pg_attrdef'::regclass then e.refobjid else e.objid end
      where (e.classid = 'pg_catalog.pg_attrdef'::regclass and e.objid = d.oid)
        or (e.deptype = 'i' and e.refclassid = 'pg_catalog.pg_class'::regclass and e.refobjid = c.oid
          and e.refobjsubid = a.attnum)
      limit 1
    ) s on true
  where c.oid in (
    select ev_class from pg_catalog.pg_rewrite where ev_type = '3' and is_instead
    union select tgrelid from pg_catalog.pg_trigger join pg_catalog.pg_class parent on parent.oid = tgrelid
      where ${BEFORE_INSERT} and parent.relkind = 'r' and parent.relhassubclass)`;

const GENERATED = `
  select adrelid, attname, pg_get_expr(adbin, adrelid)
  from pg_catalog.pg_attrdef join pg_catalog.pg_attribute on attrelid = adrelid and attnum = adnum
  where attgenerated <> ''`;

const PARENTS = 'select inhrelid, inhparent from pg_catalog.pg_inherits order by inhseqno';

/** A function that the company wrote may read any table, and a partition is read under a name that is no table's here. */
const DEFINITIONS = `
  select r.oid, pg_get_viewdef(r.oid) from (${RELATIONS}) r
  where relkind in ('v', 'm') and not exists (
    select from pg_catalog.pg_rewrite w
      join pg_catalog.pg_depend d on d.classid = 'pg_catalog.pg_rewrite'::regclass and d.objid = w.oid
      left join pg_catalog.pg_proc p on d.refclassid = 'pg_catalog.pg_proc'::regclass and p.oid = d.refobjid
      left join pg_catalog.pg_class c on d.refclassid = 'pg_catalog.pg_class'::regclass and c.oid = d.refobjid
    where w.ev_class = r.oid and (p.provolatile <> 'i' or c.relispartition))`;

const VIEW_KINDS: Record<string, string> = {
  v: 'a view',
  m: 'a materialized view',
  f: 'a foreign table',
};

type Tables = Map<unknown, TableDescription>;

export async function readPostgresSchema(
  query: (text: string) => Promise<Row[]>,
): Promise<TableDescription[]> {
  const tables: Tables = new Map((await query(TABLES)).map(([id, ...row]) => [id, toTable(row)]));
  const types = new Map<string, PostgresType>(
    (await query(TYPES)).map(([id, type]) => [String(id), JSON.parse(String(type))]),
  );

  for (const [table, name, type, modifier, isNotNull, hasDefault, isGenerated, isLoose] of await query(
    COLUMNS,
  )) {
    tables.get(table)?.columns.push({
      name: String(name),
      ...postgresColumnType(types, String(type), Number(modifier)),
      isNullable: isNotNull !== 't',
      hasDefault: hasDefault === 't',
      isGenerated: isGenerated === 't',
      hasLooseCollation: isLoose === 't',
    });
  }

  for (const row of await query(CONSTRAINTS)) addConstraint(tables, row);
  for (const [id, ...row] of await query(TRIGGERS)) addTrigger(tables.get(id), row);
  for (const [id, ...row] of await query(ROUTING)) addRouting(tables.get(id), row);
  await addKeysOfPartitions(tables, query);
  await addConsequences(tables, query);
  await addSources(tables, query);

  return [...tables.values()];
}

async function addSources(tables: Tables, query: (text: string) => Promise<Row[]>): Promise<void> {
  for (const [id, name, expression] of await query(GENERATED)) {
    const column = tables.get(id)?.columns.find((each) => each.name === name);
    if (column) column.expression = String(expression);
  }
  for (const [id, parentId] of await query(PARENTS)) {
    const [heir, parent] = [tables.get(id), tables.get(parentId)];
    if (heir && parent) heir.parents = [...(heir.parents ?? []), parent.name];
  }
  for (const [id, definition] of await query(DEFINITIONS)) {
    const view = tables.get(id);
    if (view && definition) view.definition = String(definition);
  }
}

function toTable(row: Row): TableDescription {
  const [schema, name, kind, isCurrentSchema, isReadable, isUpdatable, hasHeirs, hidesRows] = row;
  const path = [String(schema), String(name)];
  const denial = isReadable === 't' ? undefined : 'the database user may not read it';

  return {
    ...emptyDescription(isCurrentSchema === 't' ? String(name) : path.join('.'), path),
    leftOutBecause: denial,
    viewKind: VIEW_KINDS[String(kind)],
    deniesLocks: isUpdatable !== 't',
    hasHeirs: hasHeirs === 't',
    hidesRows: hidesRows === 't',
  };
}

/** `tsvector_update_trigger` and its like are told the column that they fill as their first argument. */
function addTrigger(table: TableDescription | undefined, [source, parameters]: Row): void {
  const body = tokenize(String(source));
  const [first] = String(parameters).split('\\000');

  for (const column of table?.columns ?? []) {
    if (column.name === first || assignsTo(body, column)) column.isFilledByTrigger = true;
  }
}

function addRouting(table: TableDescription | undefined, [name, expression, sequence]: Row): void {
  const column = table?.columns.find((each) => each.name === name);
  if (!table || !column) return;

  table.routesInserts = true;

  const isPlainDraw = sequence && (!expression || /^nextval\([^()]*\)$/.test(String(expression)));
  if (isPlainDraw) {
    column.generator = { next: `nextval(${sequence}::regclass)`, last: `currval(${sequence}::regclass)` };
  } else if (expression) column.generator = { next: String(expression) };
}

function addConstraint(tables: Tables, [tableId, type, name, columns, targetId, targetColumns]: Row): void {
  const table = tables.get(tableId);
  const target = tables.get(targetId)?.name;
  if (!table || columns === null) return;

  const constraint = { name: String(name), columns: JSON.parse(String(columns)) };

  if (type === 'p') table.primaryKey = constraint.columns;
  if (type === 'u') table.uniques.push(constraint);
  if (type === 'c') table.checks.push(constraint);
  if (target)
    table.foreignKeys.push({ ...constraint, target, targetColumns: JSON.parse(String(targetColumns)) });
}
