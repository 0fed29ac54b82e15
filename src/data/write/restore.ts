import { fieldsNamed } from '../../definition/fields.ts';
import type { Values } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';
import type { Write } from '../change-set.ts';
import { quoted } from '../choices.ts';
import type { Table } from '../schema/table.ts';
import { withHiddenFields } from '../schema/table.ts';
import { encode } from '../values/stored.ts';
import { columnFor, tableFor, type Viewer } from '../viewer.ts';
import { computedColumnsOf, tableNamed } from './layout.ts';

/** A link returns with its record, as it went with it, and needs no grant. */
function tableToRestore(viewer: Viewer, { collection, restores }: Extract<Write, { kind: 'create' }>): Table {
  const table = restores?.causedBy && tableNamed(viewer.schema, collection);
  if (!table) return tableFor(viewer, collection, 'create');
  if (restores.isLink || viewer.grants.can(collection, 'create')) return table;

  throw new CountersignError('forbidden', `Your role may not create records of ${quoted(collection)}.`);
}

/** A deleted row returns with its key, even one that the database draws. `kept` are its hidden fields. */
export function checkRestoration(
  viewer: Viewer,
  write: Extract<Write, { kind: 'create' }>,
  kept: Values = {},
): { table: Table; values: Values; hidden: Values } {
  const table = tableToRestore(viewer, write);
  const whole = withHiddenFields(table);
  const computed = computedColumnsOf(table);
  const all = { ...write.values, ...kept };
  const names = Object.keys(all).filter((name) => whole.columns.has(name) && !computed.includes(name));
  const encoded = (isVisible: boolean): Values =>
    fieldsNamed(
      names.filter((name) => table.columns.has(name) === isVisible),
      (name) => encode(columnFor(whole, name), all[name] ?? null),
    );

  return { table, values: encoded(true), hidden: encoded(false) };
}
