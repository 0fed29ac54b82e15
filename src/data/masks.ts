import type { Column } from '../db/description.ts';
import type { Field } from '../definition/catalog.ts';
import { setField } from '../definition/fields.ts';
import { type Mask, masked } from '../definition/masks/mask.ts';
import type { Values } from '../definition/value.ts';
import { CountersignError } from '../errors.ts';
import { quoted } from './choices.ts';
import type { Grants } from './records.ts';
import type { Link, Table } from './schema/table.ts';

type Masked = { grants: Grants };

export function maskOn({ grants }: Masked, table: Table, { name }: Pick<Column, 'name'>): Mask | undefined {
  return grants.maskOf?.(table.name, name);
}

/** The answer to a query that compares or counts a masked field would tell its values. */
export function assertUnmasked(viewer: Masked, table: Table, column: Column, use: string): void {
  const mask = maskOn(viewer, table, column);
  if (!mask) return;

  const way = mask.lookup ? ' A filter can find it with Equal and the whole value.' : '';
  throw new CountersignError(
    'invalid_input',
    `The field ${quoted(column.name)} is masked for you, so it cannot be ${use}.${way}`,
  );
}

/** Such a relation would tell which rows hold the same masked value. */
export function joinsOnMask(viewer: Masked, table: Table, { through, target }: Link): boolean {
  if (!viewer.grants.maskOf) return false;

  return [
    { from: table, hop: through ?? target },
    ...(through ? [{ from: through.table, hop: target }] : []),
  ].some(({ from, hop }) =>
    hop.pairs.some(({ near, far }) => maskOn(viewer, from, near) ?? maskOn(viewer, hop.table, far)),
  );
}

/** Puts the masks on rows of the table that have just been read. It changes them in place. */
export function maskerOf(viewer: Masked, table: Table): (values: Values) => Values {
  const columns = viewer.grants.maskOf ? [...table.columns.values()] : [];
  const masks = columns.flatMap((column) => {
    const mask = maskOn(viewer, table, column);

    return mask ? { name: column.name, mask } : [];
  });

  return (values) => {
    for (const { name, mask } of masks)
      if (Object.hasOwn(values, name)) setField(values, name, masked(values[name] ?? null, mask));

    return values;
  };
}

export function fieldAsSeen(viewer: Masked, table: Table, field: Field): Field {
  const mask = maskOn(viewer, table, field);
  if (!mask) return field;

  const operators = field.operators.filter((operator) => operator === 'Equal' && mask.lookup);

  return { ...field, operators, isSortable: false, isMasked: true };
}
