import { isDeepStrictEqual } from 'node:util';
import { pick } from '../../data/write/forecast.ts';
import type { Values } from '../../definition/value.ts';
import type { Write } from '../../definition/writes.ts';
import { afterTheirNeeds, type LayoutOf, referencesInto } from './references.ts';
import type { RewoundRow } from './rewind.ts';

/** A write, with the row that it is made for. */
interface Planned {
  write: Write;
  row: RewoundRow;
}

function writesFor({ collection, recordId: id = '', today, wanted, restores }: RewoundRow): Write[] {
  if (today && wanted && !restores) {
    const fields = Object.keys(wanted).filter((field) => !isDeepStrictEqual(wanted[field], today[field]));
    const update: Write = {
      kind: 'update',
      collection,
      id,
      values: pick(wanted, fields),
      expected: pick(today, fields),
    };

    return fields.length > 0 ? [update] : [];
  }

  const deletion: Write[] = today ? [{ kind: 'delete', collection, id, expected: today }] : [];

  return wanted ? [...deletion, { kind: 'create', collection, values: wanted, restores }] : deletion;
}

/**
 * The writes that make the rows as they are wanted. Each expects today's values, so that none overwrites an edit.
 * They keep the rows' order, but for what foreign keys demand: a row returns before others refer to it, and goes after.
 */
export function oppositeWrites(rows: RewoundRow[], layoutOf: LayoutOf): Write[] {
  const all = rows.flatMap((row) => writesFor(row).map((write): Planned => ({ write, row })));
  const rowOf = (planned: Planned, values: Values = {}) => ({
    planned,
    collection: planned.row.collection,
    values,
  });
  const ofKind = (kind: Write['kind']): Planned[] => all.filter(({ write }) => write.kind === kind);
  const created = referencesInto(
    ofKind('create').map((each) => rowOf(each, each.row.wanted)),
    layoutOf,
  );
  const deleted = referencesInto(
    ofKind('delete').map((each) => rowOf(each, each.row.today)),
    layoutOf,
  );
  const needs = new Map(all.map((each): [Planned, Planned[]] => [each, []]));

  for (const [index, each] of all.entries()) {
    const { write, row } = each;
    const previous = all[index - 1];
    if (previous?.row === row) needs.get(each)?.push(previous);

    if (write.kind !== 'delete')
      for (const { planned } of created(rowOf(each, row.wanted))) needs.get(each)?.push(planned);
    if (write.kind !== 'create')
      for (const { planned } of deleted(rowOf(each, row.today))) needs.get(planned)?.push(each);
  }

  return afterTheirNeeds(all, (each) => needs.get(each) ?? []).map(({ write }) => write);
}
