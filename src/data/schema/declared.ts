import {
  type DeclaredKeys,
  type ForeignKey,
  isUniqueIn,
  keyOf,
  type TableDescription,
} from '../../db/description.ts';
import { type Catalog, isUnread } from '../../definition/catalog.ts';
import { suggestionFor } from '../../definition/suggest.ts';
import { quoted } from '../choices.ts';

export interface DeclaredRelation {
  to: string;
  by: string[];
  /** The columns of `to` that `by` holds. Default: its key. */
  references?: string[];
  inverse?: string;
}

/** What the settings say of the tables, beyond what the databases do. */
export interface Declared extends Pick<Catalog, 'databases' | 'unread'> {
  keys?: DeclaredKeys;
  hiddenCollections?: string[];
  /** By collection, and then by name. */
  relations?: Record<string, Record<string, DeclaredRelation>>;
}

type Misfit = { key?: keyof DeclaredRelation; reason: string };

export function declaredKeyOf({ keys = {} }: Declared, collection: string): string[] | undefined {
  return Object.hasOwn(keys, collection) ? keys[collection] : undefined;
}

function lackingColumn(table: TableDescription, names: string[]): string | undefined {
  const columns = table.columns.map(({ name }) => name);
  const absent = names.find((name) => !columns.includes(name));

  return absent && `${quoted(table.name)} has no column ${quoted(absent)}. ${suggestionFor(absent, columns)}`;
}

/** The columns of the target that the relation refers to. */
function referredColumns(
  { by, references }: DeclaredRelation,
  target: TableDescription,
  key: string[],
): string[] | Misfit {
  const columns = references ?? key;
  const name = quoted(target.name);
  const lacking = lackingColumn(target, columns);

  if (key.length === 0) return { key: 'to', reason: `${name} has no key. Give it one with "key".` };
  if (lacking) return { key: 'references', reason: lacking };
  if (columns.length !== by.length)
    return { key: 'by', reason: `It needs one column for each of these of ${name}: ${columns.join(', ')}.` };
  if (!isUniqueIn(target, columns) && !key.every((column) => columns.includes(column)))
    return {
      key: 'references',
      reason: `Several rows of ${name} may have the same values in these columns.`,
    };

  return columns;
}

/** The tables with the declared relations among their foreign keys, and those relations that do not fit. */
export function withDeclaredRelations(
  descriptions: TableDescription[],
  declared: Declared,
): { descriptions: TableDescription[]; unfit: Catalog['unfitRelations'] } {
  const tables = new Map(descriptions.map((table) => [table.name, table]));
  const completed = new Map<TableDescription, TableDescription>();
  const taken = new Set<string>();
  const unfit: Catalog['unfitRelations'] = [];

  function claim(table: TableDescription, name: string): string | undefined {
    const full = JSON.stringify([table.name, name]);
    if (taken.has(full) || table.columns.some((column) => column.name === name))
      return `${quoted(table.name)} already has a field or a relation called ${quoted(name)}.`;

    taken.add(full);
  }

  function foreignKeyOf(
    table: TableDescription,
    name: string,
    relation: DeclaredRelation,
  ): ForeignKey | Misfit {
    const { to, by, references = [], inverse } = relation;
    const foreignKey = { columns: by, target: to, targetColumns: references, declared: { name, inverse } };
    const target = tables.get(to);

    const lacking = lackingColumn(table, by);
    if (lacking) return { key: 'by', reason: lacking };
    if (isUnread(declared, to)) return foreignKey;
    if (!target)
      return {
        key: 'to',
        reason: `There is no collection ${quoted(to)}. ${suggestionFor(to, [...tables.keys()])}`,
      };

    const targetColumns = referredColumns(relation, target, declaredKeyOf(declared, to) ?? keyOf(target));
    if (!Array.isArray(targetColumns)) return targetColumns;

    const clash = claim(table, name);
    if (clash) return { reason: clash };

    const inverseClash = inverse && claim(target, inverse);

    return inverseClash ? { key: 'inverse', reason: inverseClash } : { ...foreignKey, targetColumns };
  }

  for (const [collection, relations] of Object.entries(declared.relations ?? {})) {
    for (const [name, relation] of Object.entries(relations)) {
      const table = tables.get(collection);
      if (!table) continue;

      const found = foreignKeyOf(table, name, relation);
      if ('reason' in found) unfit.push({ collection, name, ...found });
      else completed.set(table, withKey(completed.get(table) ?? table, found));
    }
  }

  return {
    descriptions: descriptions.map((table) => completed.get(table) ?? table),
    unfit,
  };
}

/** A relation that repeats one of the database's own foreign keys gives that its names. */
function withKey(table: TableDescription, added: ForeignKey): TableDescription {
  const endsOf = ({ columns, target }: ForeignKey): string => JSON.stringify([columns, target]);
  const others = table.foreignKeys.filter((key) => key.declared || endsOf(key) !== endsOf(added));

  return { ...table, foreignKeys: [...others, added] };
}
