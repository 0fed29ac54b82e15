import { sql } from '../../db/sql.ts';
import { countInDigits } from '../../definition/counts.ts';
import type { Filter } from '../../definition/filter.ts';
import { CountersignError } from '../../errors.ts';
import { quoted } from '../choices.ts';
import { decodeRow } from '../values/decode.ts';
import { tableFor, type Viewer } from '../viewer.ts';
import { toRecord } from './by-key.ts';
import { allOf, rootOf, selectList, tableName } from './clauses.ts';
import { callerCondition, ownerCondition, scopeCondition } from './filter.ts';

const MAX_IDS = 1_000_000;

const { compare } = new Intl.Collator('en', { numeric: true });

/** Sorted here, because `order by` can make a database walk its key in place of the condition's index. */
export async function listIds(
  viewer: Viewer,
  collection: string,
  { within, filters }: { within?: Filter; filters?: Filter },
): Promise<string[]> {
  const { driver } = viewer;
  const table = tableFor(viewer, collection, 'read');
  const source = rootOf(table);
  const condition = allOf([
    scopeCondition(viewer, source),
    ownerCondition(viewer, source, within),
    callerCondition(viewer, source, filters),
  ]);
  const rows = await driver.scan(
    sql`select ${selectList(driver.dialect, source, table.key)} from ${tableName(source)} where ${condition}
      limit ${sql.lit(MAX_IDS + 1)}`,
  );
  if (rows.length > MAX_IDS)
    throw new CountersignError(
      'too_large',
      `More than ${countInDigits(MAX_IDS)} records of ${quoted(collection)} match.`,
    );

  return rows.map((row) => toRecord(table, decodeRow(table.key, row)).id).sort(compare);
}
