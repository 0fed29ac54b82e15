import { keyOf, type TableDescription } from '../description.ts';
import type { Row } from '../driver.ts';
import { columnNames } from './consequences.ts';

/** Those that a partition has of its own, and not from its parent. */
const FOREIGN_KEYS = `
  select distinct pg_partition_root(conrelid)::oid, ${columnNames('conrelid', 'conkey')}::text,
    confrelid, ${columnNames('confrelid', 'confkey')}::text
  from pg_catalog.pg_constraint join pg_catalog.pg_class c on c.oid = conrelid
  where contype = 'f' and conparentid = 0 and c.relispartition order by 2, 3`;

/** Those that all the partitions of a table share. */
const PRIMARY_KEYS = `
  select root, min(names) from (
    select pg_partition_root(c.oid)::oid as root, ${columnNames('conrelid', 'conkey')}::text as names
    from pg_catalog.pg_class c left join pg_catalog.pg_constraint on conrelid = c.oid and contype = 'p'
    where c.relispartition and c.relkind in ('r', 'f')
  ) leaves group by root having count(names) = count(*) and count(distinct names) = 1`;

/** A key that is declared only on partitions counts as their table's. */
export async function addKeysOfPartitions(
  tables: Map<unknown, TableDescription>,
  query: (text: string) => Promise<Row[]>,
): Promise<void> {
  for (const [id, columns, targetId, targetColumns] of await query(FOREIGN_KEYS)) {
    const target = tables.get(targetId)?.name;
    if (target === undefined) continue;

    tables.get(id)?.foreignKeys.push({
      columns: JSON.parse(String(columns)),
      target,
      targetColumns: JSON.parse(String(targetColumns)),
    });
  }

  for (const [id, columns] of await query(PRIMARY_KEYS)) {
    const table = tables.get(id);
    // As among tables that inherit, nothing keeps two partitions from holding the same id.
    if (table && keyOf(table).length === 0)
      Object.assign(table, { primaryKey: JSON.parse(String(columns)), hasHeirs: true });
  }
}
