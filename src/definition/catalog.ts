import { setField } from './fields.ts';
import type { Operator } from './filter.ts';
import type { Lineage } from './masks/lineage.ts';
import type { Facts, FieldType, Types, Values } from './value.ts';

export interface Field {
  name: string;
  type: FieldType;
  operators: Operator[];
  isPrimaryKey: boolean;
  isReadOnly: boolean;
  isRequired: boolean;
  /** It has a default, so it may be left out, but it cannot be emptied. */
  isNeverEmpty?: true;
  isSortable: boolean;
  /** Its values are masked for whoever is told this. */
  isMasked?: true;
  enumValues?: string[];
}

export interface Relation {
  name: string;
  type: 'many-to-one' | 'one-to-one' | 'one-to-many' | 'many-to-many';
  targetCollection: string;
}

/** Hidden fields are absent. */
export interface Collection {
  name: string;
  fields: Field[];
  relations: Relation[];
}

export interface Catalog {
  collections: ReadonlyMap<string, Collection>;
  /** A table `isWithheld` when it may hold a field that was meant to be hidden. Nothing of it is shown, past values included. */
  leftOut: { name: string; reason: string; isWithheld?: boolean; needsKey?: boolean }[];
  lineage?: Lineage;
}

export function typesOf({ fields }: Pick<Collection, 'fields'>): Types {
  const types: Types = {};
  for (const { name, type } of fields) if (type !== 'String') setField(types, name, type);

  return types;
}

export function factsOf({ fields }: Collection, values: Values): Facts {
  return { values, types: typesOf({ fields: fields.filter(({ name }) => Object.hasOwn(values, name)) }) };
}
