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
  /** Why no query can join its two ends, if none can. It is then only followed, from one record at a time. */
  onlyFollowedBecause?: string;
}

/** Hidden fields are absent. */
export interface Collection {
  name: string;
  /** Absent in the main one. */
  database?: string;
  fields: Field[];
  relations: Relation[];
}

export interface Catalog {
  collections: ReadonlyMap<string, Collection>;
  /** A table `isWithheld` when it may hold a field that was meant to be hidden. Nothing of it is shown, past values included. */
  leftOut: { name: string; reason: string; isWithheld?: boolean; needsKey?: boolean }[];
  lineage?: Lineage;
  /** The names of the further databases. */
  databases?: string[];
  /** Those that have not been reached since the start, so that nothing is known of their tables. */
  unread?: string[];
  /** The relations in the settings that do not fit the tables, each with the key that is at fault. */
  unfitRelations?: { collection: string; name: string; key?: string; reason: string }[];
}

/** Empty, if there is no such relation. */
export function targetOf({ collections }: Catalog, collection: string, relation: string): string {
  return collections.get(collection)?.relations.find(({ name }) => name === relation)?.targetCollection ?? '';
}

export function keyFieldsOf({ fields }: Pick<Collection, 'fields'>): string[] {
  return fields.filter(({ isPrimaryKey }) => isPrimaryKey).map(({ name }) => name);
}

export const MAIN_DATABASE = '';

/** A name tells its database, whether or not there is such a collection. */
export function databaseOf({ databases }: Pick<Catalog, 'databases'>, collection: string): string {
  return databases?.find((name) => collection.startsWith(`${name}.`)) ?? MAIN_DATABASE;
}

export function isUnread(catalog: Pick<Catalog, 'databases' | 'unread'>, collection: string): boolean {
  return catalog.unread?.includes(databaseOf(catalog, collection)) ?? false;
}

export function describeDatabase(name: string): string {
  return name === MAIN_DATABASE ? 'the main database' : `the database "${name}"`;
}

export function notReached(database: string): string {
  return `Countersign cannot reach ${describeDatabase(database)} just now.`;
}

export function onlyFollowed({
  name,
  onlyFollowedBecause,
}: Omit<Relation, 'type' | 'targetCollection'>): string {
  return `The relation "${name}" ${onlyFollowedBecause}, so it can be followed, but not filtered, sorted or grouped through.`;
}

export function inTwoDatabases(one: string, other: string): string {
  return `"${one}" and "${other}" are in different databases, and one change writes to only one.`;
}

export function typesOf({ fields }: Pick<Collection, 'fields'>): Types {
  const types: Types = {};
  for (const { name, type } of fields) if (type !== 'String') setField(types, name, type);

  return types;
}

export function factsOf({ fields }: Collection, values: Values): Facts {
  return { values, types: typesOf({ fields: fields.filter(({ name }) => Object.hasOwn(values, name)) }) };
}

/** `entry` is a collection's name in any letter case, or `NAME.*` for all of a schema. */
export function isCoveredBy(entry: string, collection: string): boolean {
  const [pattern, name] = [entry.toLowerCase(), collection.toLowerCase()];

  return pattern.endsWith('.*') ? name.startsWith(pattern.slice(0, -1)) : name === pattern;
}
