import { isDeepStrictEqual } from 'node:util';
import type { Values } from '../../definition/value.ts';
import { triggersIn } from '../../definition/writes.ts';
import type { Change, Foreseen, Write } from '../change-set.ts';
import { bytesOf, SMALL_VALUE_BYTES } from '../query/size.ts';
import type { Viewer } from '../viewer.ts';
import { type Creation, checkWrite, fieldsOf, refuseTooManyWrites } from './check.ts';
import { pick } from './forecast.ts';
import type { LocatedWrite } from './locate.ts';
import { planWrites } from './plan.ts';

export async function foresee(viewer: Viewer, writes: Write[]): Promise<Foreseen> {
  refuseTooManyWrites(writes.length);

  const named = new Map<string, Creation>();
  const checked = writes.map((write) => checkWrite(viewer, write, named));
  const plan = await planWrites(viewer, checked, { locks: false });

  return { writes: plan.writes.map(pinned), changes: plan.changes };
}

/** A deleted row's large values are kept only in its change, and are compared from there. */
function bySize(values: Values, isLarge: boolean): Values {
  return Object.fromEntries(
    Object.entries(values).filter(([, value]) => bytesOf(value) > SMALL_VALUE_BYTES === isLarge),
  );
}

/** Whether today's changes do no more and no less than `foreseen`, in all that the writes themselves do not expect. */
export function isAsForeseen(foreseen: Change[], today: Change[]): boolean {
  const named = triggersIn(foreseen);
  const rowsAlong = (changes: Change[]) =>
    changes
      .filter(({ causedBy }) => causedBy)
      .map(({ collection, recordId, before, after }) => [collection, recordId, before, after]);
  const largeValuesDeleted = (changes: Change[]) =>
    changes
      .filter(({ causedBy, after }) => !causedBy && !after)
      .map(({ before = {} }) => bySize(before, true));

  return (
    triggersIn(today).every((name) => named.includes(name)) &&
    isDeepStrictEqual(rowsAlong(foreseen), rowsAlong(today)) &&
    isDeepStrictEqual(largeValuesDeleted(foreseen), largeValuesDeleted(today))
  );
}

function pinned(write: LocatedWrite): Write {
  const collection = write.table.name;

  if (write.kind === 'delete') {
    const expected = {
      ...bySize(pick(write.row.values, write.table.columns.keys()), false),
      ...write.expected,
    };

    return { kind: 'delete', collection, id: write.id, expected };
  }

  const content = {
    collection,
    values: write.values,
    ...(Object.keys(write.links).length > 0 && { links: write.links }),
  };
  if (write.kind === 'create')
    return {
      kind: 'create',
      ...content,
      ...(write.as && { as: write.as }),
      ...(write.restores && { restores: write.restores }),
    };

  const { id, increments, row } = write;
  const overwritten = fieldsOf(write).filter((name) => !Object.hasOwn(increments, name));

  return {
    kind: 'update',
    ...content,
    id,
    ...(Object.keys(increments).length > 0 && { increments }),
    expected: { ...pick(row.values, overwritten), ...write.expected },
  };
}
