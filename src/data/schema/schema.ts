import {
  type Column,
  type DeclaredKeys,
  type Kind,
  keyOf,
  RECEIPTS_TABLE,
  type TableDescription,
} from '../../db/description.ts';
import type { Catalog, Collection, Field } from '../../definition/catalog.ts';
import { type FieldNames, fieldsIn, namesOfFields, withDerived } from '../../definition/masks/lineage.ts';
import { fieldKey } from '../../definition/masks/mask.ts';
import { closest } from '../../definition/suggest.ts';
import type { FieldType } from '../../definition/value.ts';
import { isSortable, operatorsOf } from '../query/operators.ts';
import { type Dependents, findDependents } from './dependents.ts';
import { lineageOf } from './lineage.ts';
import { linkTables } from './links.ts';
import { isRequired, type Table } from './table.ts';
import { findTriggers, type TriggersOf } from './triggers.ts';

export interface Schema {
  tables: ReadonlyMap<string, Table>;
  catalog: Catalog;
  dependents: Dependents;
  triggersOf: TriggersOf;
  receiptsHaveDigest: boolean;
  /** The same with no field hidden. */
  whole(): Schema;
  /** The same for a role from which these fields are hidden too. */
  without(fields: HiddenFields): Schema;
  /** In a role's schema: the tables as the owner's scopes and segments see them. */
  ownersTables?: ReadonlyMap<string, Table>;
}

export type HiddenFields = FieldNames;

export interface Concealment {
  hiddenFields: HiddenFields;
  maskedFields?: FieldNames;
  /** Derived columns that the owner has declared to show nothing hidden or masked. */
  plainFields?: FieldNames;
}

const FIELD_TYPES: Record<Kind, FieldType> = {
  text: 'String',
  other: 'String',
  integer: 'Number',
  decimal: 'Number',
  float: 'Number',
  boolean: 'Boolean',
  timestamp: 'Date',
  instant: 'Date',
  date: 'Dateonly',
  time: 'Time',
  enum: 'Enum',
  uuid: 'Uuid',
  json: 'Json',
  binary: 'Binary',
  array: 'Array',
};

export function buildSchema(
  descriptions: TableDescription[],
  concealment: Concealment,
  keys: DeclaredKeys = {},
  lineage = lineageOf(descriptions),
): Schema {
  const { hiddenFields, maskedFields = {}, plainFields = {} } = concealment;
  const derivedFrom = (names: FieldNames) =>
    withDerived(fieldsIn(names), lineage.columns, fieldsIn(plainFields));
  const hidden = derivedFrom(hiddenFields);
  const masks = derivedFrom(maskedFields);
  const visibleColumns = ({ name, columns }: TableDescription): Map<string, Column> =>
    new Map(
      columns.filter((each) => !hidden.has(fieldKey(name, each.name))).map((each) => [each.name, each]),
    );
  const tables = new Map<string, Table>();
  const leftOut: Catalog['leftOut'] = [];

  for (const description of descriptions.toSorted((one, other) => (one.name < other.name ? -1 : 1))) {
    if (description.path.at(-1) === RECEIPTS_TABLE) continue;

    const declared = Object.hasOwn(keys, description.name) ? keys[description.name] : undefined;
    const table = tables.has(description.name)
      ? 'another table has the same name'
      : tableOrReason(description, visibleColumns(description), declared);

    const hasMaskedKey =
      typeof table !== 'string' && table.key.some(({ name }) => masks.has(fieldKey(table.name, name)));
    const doubt =
      whyInDoubt(description, descriptions, hiddenFields, 'hiddenFields') ??
      whyInDoubt(description, descriptions, maskedFields, 'maskedFields') ??
      (hasMaskedKey ? 'its ids would show a masked value' : undefined);

    const needsKey = !declared && !description.leftOutBecause && keyOf(description).length === 0;

    if (typeof table === 'string')
      leftOut.push({ name: description.name, reason: table, ...(needsKey && { needsKey }) });
    else if (doubt) leftOut.push({ name: description.name, reason: doubt, isWithheld: true });
    else tables.set(table.name, table);
  }

  linkTables(tables);
  const collections = new Map([...tables].map(([name, table]) => [name, describeTable(table)]));

  const receipts = descriptions.find(({ name }) => name === RECEIPTS_TABLE);
  const receiptsHaveDigest = receipts?.columns.some(({ name }) => name === 'digest') ?? false;

  let whole: Schema | undefined;
  const ofRoles = new WeakMap<HiddenFields, Schema>();

  function without(fields: HiddenFields): Schema {
    const both = namesOfFields([hiddenFields, fields].flatMap(fieldsIn));

    return {
      ...buildSchema(descriptions, { ...concealment, hiddenFields: both }, keys, lineage),
      ownersTables: tables,
    };
  }

  return {
    tables,
    catalog: { collections, leftOut, lineage },
    dependents: findDependents(descriptions, tables, visibleColumns),
    triggersOf: findTriggers(descriptions),
    receiptsHaveDigest,
    whole: () => (whole ??= buildSchema(descriptions, { hiddenFields: {} }, keys, lineage)),
    without(fields) {
      const schema = ofRoles.get(fields) ?? without(fields);
      ofRoles.set(fields, schema);

      return schema;
    },
  };
}

/** The entries of `hiddenFields` that name no column, as `collection.field`. */
export function unmatchedHiddenFields(
  descriptions: TableDescription[],
  hiddenFields: HiddenFields,
): string[] {
  return Object.entries(hiddenFields).flatMap(([collection, fields]) => {
    const columns = descriptions
      .filter((table) => isSameName(table.name, collection))
      .flatMap((table) => table.columns);
    const unmatched = fields.filter((field) => !columns.some((column) => isSameName(column.name, field)));

    return unmatched.map((field) => `${collection}.${field}`);
  });
}

/** A hidden field that matches nothing was meant for some column, so each table that it may have meant is withheld. */
function whyInDoubt(
  table: TableDescription,
  all: TableDescription[],
  hiddenFields: HiddenFields,
  setting: string,
): string | undefined {
  const hasColumn = (field: string): boolean => table.columns.some(({ name }) => isSameName(name, field));
  const mayBeMeant = Object.entries(hiddenFields).some(([collection, fields]) => {
    if (isSameName(table.name, collection)) return !fields.every(hasColumn);
    if (fields.length === 0 || all.some(({ name }) => isSameName(name, collection))) return false;

    const isUnhidden = (field: string): boolean =>
      hasColumn(field) && !isHidden(hiddenFields, table.name, field);

    return fields.some(isUnhidden) || closest(collection, [table.name]) !== undefined;
  });

  return mayBeMeant
    ? `an entry of ${setting} matches nothing, and may be meant for one of its columns`
    : undefined;
}

/** A hidden field written in another letter case must still hide. */
function isSameName(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

export function isHidden(hiddenFields: HiddenFields, collection: string, field: string): boolean {
  return Object.entries(hiddenFields).some(
    ([name, fields]) => isSameName(name, collection) && fields.some((each) => isSameName(each, field)),
  );
}

function tableOrReason(
  description: TableDescription,
  columns: Map<string, Column>,
  declared?: string[],
): Table | string {
  if (description.leftOutBecause) return description.leftOutBecause;

  const own = keyOf(description);
  const absent = declared?.find((name) => !description.columns.some((column) => column.name === name));
  if (declared && own.length > 0) return 'the settings give it a key, and it has one of its own';
  if (absent !== undefined)
    return `the settings give it the key ${JSON.stringify(absent)}, which is none of its columns`;

  const keyNames = declared ?? own;
  const key = keyNames.flatMap((name) => columns.get(name) ?? []);
  if (keyNames.length === 0)
    return description.viewKind ? `it is ${description.viewKind}` : 'it has no primary key';
  if (key.length < keyNames.length) return 'a column of its key is hidden or cannot be read';
  if (key.some(({ kind }) => kind === 'json' || kind === 'array')) return 'its key holds JSON or an array';

  const table = { name: description.name, columns, key, links: new Map(), description };

  return declared
    ? { ...table, isKeyDeclared: true, description: { ...description, deniesLocks: true } }
    : table;
}

function describeTable(table: Table): Collection {
  return {
    name: table.name,
    fields: [...table.columns.values()].map((column) => describeColumn(table, column)),
    relations: [...table.links.values()].map(({ name, type, target }) => ({
      name,
      type,
      targetCollection: target.table.name,
    })),
  };
}

function describeColumn(table: Table, column: Column): Field {
  return {
    name: column.name,
    type: FIELD_TYPES[column.kind],
    operators: operatorsOf(column),
    isPrimaryKey: table.key.includes(column),
    isReadOnly: column.isGenerated || Boolean(table.isKeyDeclared || table.description.lacksTransactions),
    isRequired: !table.isKeyDeclared && isRequired(column),
    ...(!column.isNullable &&
      column.hasDefault &&
      !column.isFilledByTrigger &&
      !table.key.includes(column) && { isNeverEmpty: true }),
    isSortable: isSortable(column),
    ...(column.labels && { enumValues: column.labels }),
    ...(column.members && { enumValues: column.members }),
  };
}
