import { type FieldRef, fieldKey, type Mask } from './mask.ts';

/** A column whose values the database takes from other columns. */
export interface Derivation extends FieldRef {
  /** `anything` where the database does not even tell the tables. */
  from: FieldRef[] | 'anything';
  /** `copy`: it holds the very same values. `guess`: it may draw on any of these, or on none. */
  kind: 'copy' | 'computed' | 'guess';
}

/** What the database derives from its own tables. */
export interface Lineage {
  columns: Derivation[];
  /** By view or table: the others whose rows it shows, however indirectly. */
  rows: ReadonlyMap<string, string[] | 'anything'>;
  /** By table: those that it inherits from, nearest first. */
  ancestors: ReadonlyMap<string, string[]>;
}

export type FieldNames = Record<string, string[]>;

export interface Concealed extends FieldRef {
  mask: Mask;
  /** Set if the settings do not name it, and it is concealed for what it is derived from. */
  derivation?: Derivation;
}

export function fieldsIn(names: FieldNames): Concealed[] {
  return Object.entries(names).flatMap(([collection, fields]) =>
    fields.map((field) => ({ collection, field, mask: {} })),
  );
}

export function namesOfFields(fields: Iterable<FieldRef>): FieldNames {
  const names = new Map<string, string[]>();
  for (const { collection, field } of fields)
    names.set(collection, [...(names.get(collection) ?? []), field]);

  return Object.fromEntries(names);
}

/** By `fieldKey`: these fields, and all that the database derives from them. Those of `plain` are passed over. */
export function withDerived(
  named: Concealed[],
  derivations: Derivation[] = [],
  plain: FieldRef[] = [],
): Map<string, Concealed> {
  const keyOf = ({ collection, field }: FieldRef): string => fieldKey(collection, field);
  const found = new Map(named.map((each) => [keyOf(each), each]));
  const passedOver = new Set(plain.map(keyOf));

  for (let known = 0; known < found.size; ) {
    known = found.size;

    for (const derivation of derivations) {
      const { collection, field, from, kind } = derivation;
      const key = keyOf(derivation);
      if (found.has(key) || passedOver.has(key)) continue;

      const [source] = from === 'anything' ? named : from.flatMap((each) => found.get(keyOf(each)) ?? []);
      // The end of a computed value may be any part of its source.
      if (source) found.set(key, { collection, field, mask: kind === 'copy' ? source.mask : {}, derivation });
    }
  }

  return found;
}
