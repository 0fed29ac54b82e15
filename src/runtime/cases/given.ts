import { isDeepStrictEqual } from 'node:util';
import type { Writer } from '../../data/records.ts';
import { keyFieldsOf } from '../../definition/catalog.ts';
import type { TestCase } from '../../definition/test-case.ts';
import type { Values } from '../../definition/value.ts';

async function giveRow(records: Writer, collection: string, id: string, values: Values): Promise<void> {
  const keys = keyFieldsOf(records.describe(collection));
  const parts = keys.length > 1 ? id.split('|') : [id];
  const key = Object.fromEntries(keys.map((name, index) => [name, parts[index] ?? null]));

  const found = await records.get(collection, id);
  const differing = Object.entries(values).filter(
    ([field, value]) => !isDeepStrictEqual(value, found?.values[field]),
  );

  if (!found)
    await records.apply({ writes: [{ kind: 'create', collection, values: { ...key, ...values } }] });
  else if (differing.length > 0)
    await records.apply({
      writes: [{ kind: 'update', collection, id, values: Object.fromEntries(differing) }],
    });
}

/** Changes the rows that exist, and adds the others. */
export async function give(records: Writer, given: TestCase['given'] = {}): Promise<void> {
  for (const [collection, rows] of Object.entries(given)) {
    for (const [id, values] of Object.entries(rows)) await giveRow(records, collection, id, values);
  }
}
