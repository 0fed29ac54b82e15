import { type Column, type ForeignKey, isNumeric, isUniqueIn } from '../../db/description.ts';
import { type Hop, isRequired, type Link, type Table } from './table.ts';

/** A foreign key between two collections, with no hidden column at either end. */
interface Reference extends Pick<ForeignKey, 'declared'>, Pick<Link, 'onlyFollowedBecause'> {
  child: Table;
  parent: Table;
  pairs: { child: Column; parent: Column }[];
}

interface Candidate {
  owner: Table;
  /** The plain name first, then what it becomes each time a name collides. */
  names: string[];
  /** The name that the settings give it. */
  given?: string;
  link: Omit<Link, 'name'>;
}

/** Names are given kind by kind, so a new join table never renames a relation of another kind. */
export function linkTables(tables: ReadonlyMap<string, Table>): void {
  const referencesByTable = [...tables.values()].map((table) => referencesOf(table, tables));
  const references = referencesByTable.flat();

  const kinds = [references.map(toParent), references.map(toChildren)];

  for (const { owner, given, link } of kinds.flat())
    if (given) owner.links.set(given, { name: given, ...link });
  for (const kind of kinds) assignNames(kind.filter(({ given }) => !given));
  assignNames(referencesByTable.flatMap(acrossJoinTable));
}

function referencesOf(child: Table, tables: ReadonlyMap<string, Table>): Reference[] {
  const references = new Map<string, Reference>();

  for (const { columns, target, targetColumns, declared } of child.description.foreignKeys) {
    const parent = tables.get(target);
    const pairs = columns.flatMap((name, index) => {
      const childColumn = child.columns.get(name);
      const parentColumn = parent?.columns.get(targetColumns[index] ?? '');

      return childColumn && parentColumn ? [{ child: childColumn, parent: parentColumn }] : [];
    });

    if (parent && pairs.length === columns.length) {
      const reference = { child, parent, pairs, declared };
      references.set(JSON.stringify([columns, target, declared?.name]), {
        ...reference,
        onlyFollowedBecause: declared && whyNotJoined(reference),
      });
    }
  }

  return [...references.keys()].sort().flatMap((key) => references.get(key) ?? []);
}

function whyNotJoined({ child, parent, pairs }: Reference): string | undefined {
  if (child.description.database !== parent.description.database) return 'leads to another database';

  // SQLite compares a column of no type with any other.
  const isUntyped = ({ kind, isLooselyStored }: Column): boolean =>
    kind === 'other' && isLooselyStored === true;
  const areAlike = (one: Column, other: Column): boolean =>
    one.kind === other.kind || [one, other].every(isNumeric) || [one, other].some(isUntyped);

  return pairs.every((pair) => areAlike(pair.child, pair.parent))
    ? undefined
    : 'ties columns of different types';
}

function columnNames(reference: Reference): string[] {
  return reference.pairs.map((pair) => pair.child.name);
}

function hopUp({ parent, pairs }: Reference): Hop {
  return { table: parent, pairs: pairs.map((pair) => ({ near: pair.child, far: pair.parent })) };
}

function hopDown({ child, pairs }: Reference): Hop {
  return { table: child, pairs: pairs.map((pair) => ({ near: pair.parent, far: pair.child })) };
}

function toParent(reference: Reference): Candidate {
  const columns = columnNames(reference).join('_');
  const plain =
    reference.pairs.length === 1 ? columns.replace(/(?<=.)(_[iI][dD]|Id|ID)$/, '') : reference.parent.name;

  return {
    owner: reference.child,
    names: [plain, `${columns}_${reference.parent.name}`],
    given: reference.declared?.name,
    link: {
      type: 'many-to-one',
      target: hopUp(reference),
      onlyFollowedBecause: reference.onlyFollowedBecause,
    },
  };
}

function toChildren(reference: Reference): Candidate {
  const { child, parent, declared, onlyFollowedBecause } = reference;
  const columns = columnNames(reference);

  return {
    owner: parent,
    names: [child.name, `${child.name}_by_${columns.join('_')}`],
    given: declared?.inverse,
    link: {
      type: isUniqueIn(child.description, columns) ? 'one-to-one' : 'one-to-many',
      target: hopDown(reference),
      onlyFollowedBecause,
    },
  };
}

function acrossJoinTable(references: Reference[]): Candidate[] {
  const [left, right] = references;
  if (!left || !right || references.length > 2) return [];
  if (references.some(({ onlyFollowedBecause }) => onlyFollowedBecause)) return [];

  const join = left.child;
  const linking = references.flatMap(columnNames);
  const others = join.description.columns.filter((column) => !linking.includes(column.name));
  const onlyLinks =
    isUniqueIn(join.description, linking) || others.every((column) => join.key.includes(column));
  const hasUniqueSide = references.some((reference) => isUniqueIn(join.description, columnNames(reference)));
  if (!onlyLinks || hasUniqueSide || others.some(isRequired)) return [];

  return [across(left, right), across(right, left)];
}

function across(from: Reference, to: Reference): Candidate {
  const throughName = `${to.parent.name}_through_${from.child.name}`;

  return {
    owner: from.parent,
    names: [to.parent.name, throughName, `${throughName}_by_${columnNames(from).join('_')}`],
    link: { type: 'many-to-many', through: hopDown(from), target: hopUp(to) },
  };
}

function assignNames(candidates: Candidate[]): void {
  const byOwner = new Map<Table, Candidate[]>();
  for (const candidate of candidates) {
    const rivals = byOwner.get(candidate.owner) ?? [];
    rivals.push(candidate);
    byOwner.set(candidate.owner, rivals);
  }

  for (const [owner, rivals] of byOwner) {
    for (const candidate of rivals) {
      const name = freeName(candidate, rivals);
      owner.links.set(name, { name, ...candidate.link });
    }
  }
}

function freeName(candidate: Candidate, rivals: Candidate[]): string {
  const { owner, names } = candidate;
  const isTaken = (name: string): boolean => owner.columns.has(name) || owner.links.has(name);
  const isContested = (name: string): boolean =>
    rivals.some((rival) => rival !== candidate && rival.names.includes(name));

  const free = names.find((name) => !isTaken(name) && !isContested(name));
  if (free !== undefined) return free;

  let number = 2;
  while (isTaken(`${names.at(-1)}_${number}`)) number += 1;

  return `${names.at(-1)}_${number}`;
}
