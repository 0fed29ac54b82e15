import type { Column } from '../db/description.ts';
import type { Driver } from '../db/driver.ts';
import {
  type Collection,
  databaseOf,
  inTwoDatabases,
  isUnread,
  notReached,
  onlyFollowed,
} from '../definition/catalog.ts';
import { CountersignError } from '../errors.ts';
import { listChoices, quoted } from './choices.ts';
import { notReachedError } from './failures.ts';
import { fieldAsSeen, joinsOnMask } from './masks.ts';
import type { Grants, Permission } from './records.ts';
import type { Schema } from './schema/schema.ts';
import type { Link, Table } from './schema/table.ts';

/** One user's view of the database for the length of one call. */
export interface Viewer {
  /** The database that `driver` leads to. */
  database: string;
  driver: Driver;
  /** How the others are reached from here. */
  driverOf(database: string): Driver;
  schema: Schema;
  grants: Grants;
  /** Within a transaction: which reads lock the rows that they return. */
  locks?: 'records' | 'records-and-lists';
  isRehearsal?: boolean;
  /** A rehearsal's own clock, for filters on periods. */
  now?: number;
  /** In place of the project's, for the filter at hand. */
  timeZone?: string;
}

/** The same view, of the database that holds the collection. A write locks no row outside its own. */
export function viewerFor(viewer: Viewer, collection: string): Viewer {
  const database = databaseOf(viewer.schema.catalog, collection);
  if (database === viewer.database) return viewer;

  const locks = viewer.locks === 'records' ? undefined : viewer.locks;

  return { ...viewer, database, driver: viewer.driverOf(database), locks };
}

export function viewerForWrites(viewer: Viewer, [first, ...others]: { collection: string }[]): Viewer {
  if (!first) return viewer;

  const { catalog } = viewer.schema;
  const database = databaseOf(catalog, first.collection);
  const elsewhere = others.find(({ collection }) => databaseOf(catalog, collection) !== database);
  if (elsewhere)
    throw new CountersignError('invalid_input', inTwoDatabases(first.collection, elsewhere.collection));

  return viewerFor(viewer, first.collection);
}

export function tableFor(
  { schema, grants, isRehearsal }: Viewer,
  name: string,
  permission: Permission,
): Table {
  const table = schema.tables.get(name);

  if (!table) {
    if (isUnread(schema.catalog, name)) throw notReachedError(databaseOf(schema.catalog, name));

    const readable = [...schema.tables.keys()].filter((choice) => grants.can(choice, 'read'));
    const choices = grants.whyNot?.(name) ?? `The collections are: ${listChoices(readable, name)}.`;
    throw new CountersignError('not_found', `There is no collection ${quoted(name)}. ${choices}`);
  }
  if (!grants.can(name, permission)) {
    const refusal = `Your role may not ${permission} records of ${quoted(name)}. ${grants.whyNot?.(name) ?? ''}`;
    throw new CountersignError('forbidden', refusal.trimEnd());
  }
  const lasting = table.description.outlivesRollbackIn;
  if (permission !== 'read' && isRehearsal && lasting !== undefined) {
    const cause = `a trigger of it names ${quoted(lasting)}, which has no transactions`;
    throw new CountersignError(
      'forbidden',
      `A write to ${quoted(name)} cannot be tried and rolled back: ${cause}.`,
    );
  }
  if (permission !== 'read' && table.isKeyDeclared) {
    const reason =
      table.description.viewKind ?? 'a table whose key the database does not hold unique and filled';
    throw new CountersignError('forbidden', `${quoted(name)} is read-only: it is ${reason}.`);
  }
  if (permission !== 'read' && table.description.lacksTransactions) {
    throw new CountersignError('forbidden', `${quoted(name)} is read-only: its table has no transactions.`);
  }

  return table;
}

export function columnFor(table: Table, name: string): Column {
  const column = table.columns.get(name);
  if (column) return column;

  const choices = `Its fields are: ${listChoices([...table.columns.keys()], name)}.`;
  throw new CountersignError(
    'invalid_input',
    `${quoted(table.name)} has no field ${quoted(name)}. ${choices}`,
  );
}

function mayFollow(viewer: Viewer, table: Table, link: Link): boolean {
  const { grants } = viewer;
  const { through, target } = link;
  if (joinsOnMask(viewer, table, link)) return false;

  return grants.can(target.table.name, 'read') && (!through || grants.can(through.table.name, 'read'));
}

export function visibleLinks(viewer: Viewer, table: Table): Link[] {
  return [...table.links.values()].filter((link) => mayFollow(viewer, table, link));
}

export function linkFor(viewer: Viewer, table: Table, name: string): Link {
  const link = table.links.get(name);
  if (link && mayFollow(viewer, table, link)) return link;

  const names = visibleLinks(viewer, table).map((choice) => choice.name);
  const problem = `${quoted(table.name)} has no relation ${quoted(name)}.`;
  const unread = viewer.schema.catalog.unread?.map((database) => ` ${notReached(database)}`).join('') ?? '';
  throw new CountersignError(
    'invalid_input',
    `${problem} Its relations are: ${listChoices(names, name)}.${unread}`,
  );
}

export function assertJoinable(link: Link): void {
  if (link.onlyFollowedBecause) throw new CountersignError('invalid_input', onlyFollowed(link));
}

/** Reads `field`, `relation:field` or `relation@@@field`. A column's own name wins, so one may hold a separator. */
export function followPath(viewer: Viewer, table: Table, path: string): { link?: Link; column: Column } {
  const separator = path.includes('@@@') ? '@@@' : ':';
  const position = path.indexOf(separator);
  if (position < 0 || table.columns.has(path)) return { column: columnFor(table, path) };

  const link = linkFor(viewer, table, path.slice(0, position));

  return { link, column: columnFor(link.target.table, path.slice(position + separator.length)) };
}

const MAX_HOPS = 4;

/** The relation that `relation:…` begins with, and the rest of the path. Nothing for a field of the table itself. */
export function firstHop(
  viewer: Viewer,
  table: Table,
  path: string,
): { link: Link; rest: string } | undefined {
  const [name = '', ...rest] = path.split(':');
  if (rest.length === 0 || table.columns.has(path)) return undefined;
  if (rest.length > MAX_HOPS)
    throw new CountersignError('invalid_input', `A path follows at most ${MAX_HOPS} relations.`);

  return { link: linkFor(viewer, table, name), rest: rest.join(':') };
}

export function describeFor(viewer: Viewer, name: string): Collection {
  const table = tableFor(viewer, name, 'read');
  const links = visibleLinks(viewer, table);
  const { database, fields = [], relations = [] } = viewer.schema.catalog.collections.get(name) ?? {};
  const visible = new Set(links.map((link) => link.name));

  return {
    name,
    ...(database && { database }),
    fields: viewer.grants.maskOf ? fields.map((field) => fieldAsSeen(viewer, table, field)) : fields,
    relations: relations.filter((relation) => visible.has(relation.name)),
  };
}

/** A record that is missing and one that is out of scope get the same answer. */
export function recordNotFound(table: Table, id: string): CountersignError {
  return new CountersignError(
    'not_found',
    `${quoted(table.name)} has no record ${quoted(id)} that you may use.`,
  );
}

export function timeZoneOf({ timeZone, grants }: Viewer): string {
  return timeZone ?? grants.timeZone ?? 'UTC';
}
