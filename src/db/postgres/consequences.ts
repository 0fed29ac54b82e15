import type { ReferentialAction, TableDescription, WriteKind } from '../description.ts';
import type { Row } from '../driver.ts';

type Tables = Map<unknown, TableDescription>;

export function columnNames(table: string, numbers: string): string {
  return `(
    select json_agg(a.attname order by k.position) from unnest(${numbers}) with ordinality k(number, position)
    join pg_catalog.pg_attribute a on a.attrelid = ${table} and a.attnum = k.number)`;
}

/** Each table with itself, and with every table through which its rows can be written. */
const LINEAGE = `
  with recursive lineage (member, ancestor) as (
    select oid, oid from pg_catalog.pg_class where relkind in ('r', 'p', 'f')
    union select member, inhparent from lineage join pg_catalog.pg_inherits on inhrelid = ancestor)`;

/** A foreign key binds a table's partitions, and none of the tables that inherit from it. */
function placeOf(table: string): string {
  return `(
    select json_build_object('path', json_build_array(nspname, relname), 'isOnly', relkind = 'r')
    from pg_catalog.pg_class r join pg_catalog.pg_namespace n on n.oid = relnamespace where r.oid = ${table})`;
}

const DEFAULTS = `(
  select json_object_agg(attname, coalesce(pg_get_expr(adbin, adrelid), typdefault))
  from pg_catalog.pg_attribute join pg_catalog.pg_type t on t.oid = atttypid
    left join pg_catalog.pg_attrdef on adrelid = attrelid and adnum = attnum
  where attrelid = conrelid and attnum = any(conkey))`;

/** The catalog has this column since PostgreSQL 15. */
const SET_ON_DELETE = `translate(to_jsonb(c) ->> 'confdelsetcols', '[]', '{}')::int2[]`;

const CASCADES = `${LINEAGE}
  select ancestor, coalesce(pg_partition_root(conrelid)::oid, conrelid), confdeltype, confupdtype, json_strip_nulls(
    json_build_object(
      'columns', ${columnNames('conrelid', 'conkey')}, 'targetColumns', ${columnNames('confrelid', 'confkey')},
      'setOnDelete', ${columnNames('conrelid', SET_ON_DELETE)}, 'defaults', ${DEFAULTS},
      'places', json_build_object('holder', ${placeOf('conrelid')}, 'target', ${placeOf('confrelid')})))
  from pg_catalog.pg_constraint c join lineage on member = confrelid
  where contype = 'f' and conparentid = 0 and (confdeltype in ('c', 'n', 'd') or confupdtype in ('c', 'n', 'd'))
  order by conname, c.oid`;

/** A rule counts as a trigger. A trigger for each row fires through the table's ancestors too. */
const TRIGGERS = `${LINEAGE}
  select ancestor, tgname, tgtype::integer, ${columnNames('tgrelid', 'tgattr::int2[]')}::text, prosrc
  from pg_catalog.pg_trigger join pg_catalog.pg_proc p on p.oid = tgfoid join lineage on member = tgrelid
  where not tgisinternal and tgenabled in ('O', 'A') and (member = ancestor or tgtype & 1 = 1)
  union all
  select ev_class, rulename, case ev_type when '3' then 4 when '4' then 8 else 16 end, null, pg_get_ruledef(oid)
  from pg_catalog.pg_rewrite where ev_type <> '1' and ev_enabled in ('O', 'A')
  order by 2`;

const ACTIONS: Record<string, ReferentialAction> = { c: 'cascade', n: 'set-null', d: 'set-default' };

const EVENT_BITS: [WriteKind, number][] = [
  ['create', 4],
  ['delete', 8],
  ['update', 16],
];

/** Adds the foreign keys and the triggers that a write to each table sets off. */
export async function addConsequences(
  tables: Tables,
  query: (text: string) => Promise<Row[]>,
): Promise<void> {
  for (const [targetId, holderId, onDelete, onUpdate, details] of await query(CASCADES)) {
    const holder = tables.get(holderId)?.name;
    if (holder === undefined) continue;

    tables.get(targetId)?.cascades.push({
      ...JSON.parse(String(details)),
      holder,
      onDelete: ACTIONS[String(onDelete)],
      onUpdate: ACTIONS[String(onUpdate)],
    });
  }

  for (const [tableId, name, type, columns, source] of await query(TRIGGERS)) {
    tables.get(tableId)?.triggers.push({
      name: String(name),
      kinds: EVENT_BITS.filter(([, bit]) => Number(type) & bit).map(([kind]) => kind),
      columns: columns === null ? undefined : JSON.parse(String(columns)),
      source: String(source),
    });
  }
}
