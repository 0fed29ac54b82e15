import {
  type Column,
  isUniqueIn,
  type Kind,
  keyOf,
  RECEIPTS_TABLE,
  type TableDescription,
} from '../../db/description.ts';
import {
  type Catalog,
  type Collection,
  type Field,
  isCoveredBy,
  MAIN_DATABASE,
} from '../../definition/catalog.ts';
import { type FieldNames, fieldsIn, namesOfFields, withDerived } from '../../definition/masks/lineage.ts';
import { type FieldRef, fieldKey } from '../../definition/masks/mask.ts';
import type { FieldType } from '../../definition/value.ts';
import { isSortable, operatorsOf } from '../query/operators.ts';
import { type Declared, declaredKeyOf, withDeclaredRelations } from './declared.ts';
import { type Dependents, findDependents } from './dependents.ts';
import { inReadDatabases, whyInDoubt } from './doubts.ts';
import { lineageOf } from './lineage.ts';
import { linkTables } from './links.ts';
import { isRequired, type Table } from './table.ts';
import { findTriggers, type TriggersOf } from './triggers.ts';

export interface Schema {
  tables: ReadonlyMap<string, Table>;
  catalog: Catalog;
  dependents: Dependents;
  triggersOf: TriggersOf;
  /** The databases whose table of receipts has the column `digest`. */
  receiptsWithDigest: ReadonlySet<string>;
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

/** One schema holds the tables of all databases. */
export function buildSchema(
  found: TableDescription[],
  concealment: Concealment,
  declared: Declared = {},
): Schema {
  const { descriptions, unfit } = withDeclaredRelations(found, declared);
  const { databases, unread } = declared;

  return concealing(concealment, {
    descriptions,
    declared,
    shared: { lineage: lineageOf(descriptions), databases, unread, unfitRelations: unfit },
  });
}

/** What is the same whichever fields are hidden. */
interface Groundwork {
  descriptions: TableDescription[];
  declared: Declared;
  shared: Omit<Catalog, 'collections' | 'leftOut'> & Required<Pick<Catalog, 'lineage'>>;
}

function concealing(concealment: Concealment, groundwork: Groundwork): Schema {
  const { descriptions, declared, shared } = groundwork;
  const { hiddenFields, maskedFields = {}, plainFields = {} } = concealment;
  const derivedFrom = (names: FieldNames) =>
    withDerived(fieldsIn(names), shared.lineage.columns, fieldsIn(plainFields));
  const closed = descriptions.filter(({ name }) =>
    declared.hiddenCollections?.some((entry) => isCoveredBy(entry, name)),
  );
  const hidden = derivedFrom(
    namesOfFields([...fieldsIn(hiddenFields), ...ownColumnsOf(closed, descriptions)]),
  );
  const masks = derivedFrom(maskedFields);
  const visibleColumns = ({ name, columns }: TableDescription): Map<string, Column> =>
    new Map(
      columns.filter((each) => !hidden.has(fieldKey(name, each.name))).map((each) => [each.name, each]),
    );
  const knownHidden = inReadDatabases(hiddenFields, declared);
  const knownMasked = inReadDatabases(maskedFields, declared);
  const tables = new Map<string, Table>();
  const leftOut: Catalog['leftOut'] = [];

  for (const description of descriptions.toSorted((one, other) => (one.name < other.name ? -1 : 1))) {
    if (description.path.at(-1) === RECEIPTS_TABLE) continue;

    if (closed.includes(description)) {
      leftOut.push({ name: description.name, reason: 'hiddenCollections names it', isWithheld: true });
      continue;
    }

    const key = declaredKeyOf(declared, description.name);
    const table = tables.has(description.name)
      ? 'another table has the same name'
      : tableOrReason(description, visibleColumns(description), key);

    const hasMaskedKey =
      typeof table !== 'string' && table.key.some(({ name }) => masks.has(fieldKey(table.name, name)));
    const doubt =
      whyInDoubt(description, descriptions, knownHidden, 'hiddenFields') ??
      whyInDoubt(description, descriptions, knownMasked, 'maskedFields') ??
      (hasMaskedKey ? 'its ids would show a masked value' : undefined);

    const needsKey = !key && !description.leftOutBecause && keyOf(description).length === 0;

    if (typeof table === 'string')
      leftOut.push({ name: description.name, reason: table, ...(needsKey && { needsKey }) });
    else if (doubt) leftOut.push({ name: description.name, reason: doubt, isWithheld: true });
    else tables.set(table.name, table);
  }

  linkTables(tables);
  const collections = new Map([...tables].map(([name, table]) => [name, describeTable(table)]));

  let whole: Schema | undefined;
  const ofRoles = new WeakMap<HiddenFields, Schema>();

  function without(fields: HiddenFields): Schema {
    const both = namesOfFields([hiddenFields, fields].flatMap(fieldsIn));

    return {
      ...concealing({ ...concealment, hiddenFields: both }, groundwork),
      ownersTables: tables,
    };
  }

  return {
    tables,
    catalog: { collections, leftOut, ...shared },
    dependents: findDependents(descriptions, tables, visibleColumns),
    triggersOf: findTriggers(descriptions),
    receiptsWithDigest: new Set(
      descriptions.filter(isReceiptsWithDigest).map(({ database = MAIN_DATABASE }) => database),
    ),
    whole: () => (whole ??= concealing({ hiddenFields: {} }, groundwork)),
    without(fields) {
      const schema = ofRoles.get(fields) ?? without(fields);
      ofRoles.set(fields, schema);

      return schema;
    },
  };
}

/** Those that no foreign key refers to. The others are other tables' values too, and stay readable there. */
function ownColumnsOf(tables: TableDescription[], all: TableDescription[]): FieldRef[] {
  const keys = all.flatMap(({ foreignKeys }) => foreignKeys);

  return tables.flatMap(({ name: collection, columns }) => {
    const shared = keys.flatMap(({ target, targetColumns }) => (target === collection ? targetColumns : []));

    return columns.flatMap(({ name: field }) => (shared.includes(field) ? [] : { collection, field }));
  });
}

function isReceiptsWithDigest({ name, database, columns }: TableDescription): boolean {
  const own = database === undefined ? RECEIPTS_TABLE : `${database}.${RECEIPTS_TABLE}`;

  return name === own && columns.some((column) => column.name === 'digest');
}

function tableOrReason(
  description: TableDescription,
  columns: Map<string, Column>,
  declared?: string[],
): Table | string {
  if (description.leftOutBecause) return description.leftOutBecause;

  const own = keyOf(description);
  const absent = declared?.find((name) => !description.columns.some((column) => column.name === name));
  if (absent !== undefined)
    return `the settings give it the key ${JSON.stringify(absent)}, which is none of its columns`;

  const keyNames = declared ?? own;
  const key = keyNames.flatMap((name) => columns.get(name) ?? []);
  if (keyNames.length === 0)
    return description.viewKind ? `it is ${description.viewKind}` : 'it has no primary key';
  if (key.length < keyNames.length) return 'a column of its key is hidden or cannot be read';
  if (key.some(({ kind }) => kind === 'json' || kind === 'array')) return 'its key holds JSON or an array';

  const table = { name: description.name, columns, key, links: new Map(), description };

  const isNeverNull = key.every(
    ({ name, isNullable }) => !isNullable || description.primaryKey.includes(name),
  );

  return declared && !(isNeverNull && isUniqueIn(description, declared))
    ? { ...table, isKeyDeclared: true, description: { ...description, deniesLocks: true } }
    : table;
}

function describeTable(table: Table): Collection {
  return {
    name: table.name,
    ...(table.description.database && { database: table.description.database }),
    fields: [...table.columns.values()].map((column) => describeColumn(table, column)),
    relations: [...table.links.values()].map(({ name, type, target, onlyFollowedBecause }) => ({
      name,
      type,
      targetCollection: target.table.name,
      ...(onlyFollowedBecause && { onlyFollowedBecause }),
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
