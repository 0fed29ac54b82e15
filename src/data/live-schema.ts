import { setTimeout as sleep } from 'node:timers/promises';
import type { DeclaredKeys, TableDescription } from '../db/description.ts';
import type { DriverOptions } from '../db/driver.ts';
import { databaseOf, describeDatabase, MAIN_DATABASE } from '../definition/catalog.ts';
import { CountersignError, hasCode } from '../errors.ts';
import { Connection } from './connection.ts';
import type { Declared } from './schema/declared.ts';
import { inReadDatabases, unmatchedHiddenFields } from './schema/doubts.ts';
import { buildSchema, type Concealment, type Schema } from './schema/schema.ts';

/** How long the start waits for a server that says nothing, before it goes on with the others. */
const SILENT_START_MS = 3000;

export interface DatabaseOptions
  extends DriverOptions,
    Concealment,
    Pick<Declared, 'relations' | 'hiddenCollections'> {
  /** The URLs of the further databases, by name. */
  databases?: Record<string, string>;
  /** Whether receipts are wanted. Their table is then created, if the database allows it. */
  receipts: boolean;
  /** It is enough that one database can be opened. The others join when a refresh reaches them. */
  needsOnlyOne?: boolean;
}

/** The company's databases, and one schema of those that have been read. */
export class LiveSchema {
  readonly connections: ReadonlyMap<string, Connection>;
  readonly #databases: string[];
  readonly #tables = new Map<string, TableDescription[]>();
  #schema: Schema | undefined;

  constructor(readonly options: DatabaseOptions) {
    const { url, databases = {} } = options;
    const urls = Object.entries({ [MAIN_DATABASE]: url, ...databases });

    this.#databases = Object.keys(databases);
    this.connections = new Map(urls.map(([name, address]) => [name, this.#connect(name, address)]));
  }

  async open(): Promise<void> {
    const { needsOnlyOne, warn } = this.options;
    const openings = [...this.connections.values()].map((connection) => ({
      connection,
      done: connection.refresh(),
    }));
    const all = openings.map(({ done }) => done);
    if (!needsOnlyOne) return void (await Promise.all(all));

    const patience = sleep(SILENT_START_MS, undefined, { ref: false });
    await Promise.any(all).catch(() => Promise.all(all));

    for (const { connection, done } of openings) {
      await Promise.race([done, patience.then(() => (connection.hasAnswered ? done : undefined))]).catch(
        (error: unknown) => {
          if (!hasCode(error, 'unavailable')) throw error;
          warn(`${error.message} Until it answers, only the other databases are served.`, error.cause);
        },
      );
    }
  }

  current(): Schema {
    this.#schema ??= this.#build();

    return this.#schema;
  }

  connection(database: string): Connection {
    const connection = this.connections.get(database);
    if (!connection) throw new TypeError(`There is no database "${database}"`);

    return connection;
  }

  /** One that has been read, for what concerns no collection. */
  get firstRead(): string {
    return this.#tables.has(MAIN_DATABASE) ? MAIN_DATABASE : ([...this.#tables.keys()][0] ?? MAIN_DATABASE);
  }

  /** Of all the databases that are not known to be down. */
  async refresh(): Promise<void> {
    await Promise.all([...this.connections.values()].map((each) => each.isDown || each.refresh()));
  }

  async close(): Promise<void> {
    await Promise.all([...this.connections.values()].map((each) => each.close()));
  }

  #connect(name: string, url: string): Connection {
    const { keys = {}, warn } = this.options;
    const isOneOfSeveral = this.#databases.length > 0;

    return new Connection({
      ...this.options,
      name,
      url,
      isOneOfSeveral,
      keys: this.#keysIn(name, keys),
      warn: (message, cause) =>
        warn(isOneOfSeveral ? `In ${describeDatabase(name)}: ${message}` : message, cause),
      onRead: (tables) => this.#take(name, tables),
    });
  }

  /** Under the names that the database itself has for its tables. */
  #keysIn(database: string, keys: DeclaredKeys): DeclaredKeys {
    const own = Object.entries(keys).filter(
      ([name]) => databaseOf({ databases: this.#databases }, name) === database,
    );

    const start = database === MAIN_DATABASE ? 0 : database.length + 1;

    return Object.fromEntries(own.map(([name, key]) => [name.slice(start), key]));
  }

  #take(database: string, tables: TableDescription[]): void {
    const misplaced = tables.find(
      ({ name }) => databaseOf({ databases: this.#databases }, name) !== database,
    );
    if (misplaced) {
      const problem = `Its table ${JSON.stringify(misplaced.name)} begins with the name of an entry of "databases".`;
      throw new CountersignError('invalid_input', `${problem} Give that entry another name.`);
    }

    this.#tables.set(database, tables);
    this.#schema &&= this.#build();
  }

  #build(): Schema {
    const {
      hiddenFields,
      maskedFields = {},
      plainFields,
      keys,
      relations,
      hiddenCollections,
      warn,
    } = this.options;
    const descriptions = [...this.#tables.values()].flat();
    const unread = [...this.connections.keys()].filter((name) => !this.#tables.has(name));
    const declared = { keys, relations, hiddenCollections, databases: this.#databases, unread };

    for (const [setting, names] of Object.entries({ hiddenFields, maskedFields })) {
      for (const name of unmatchedHiddenFields(descriptions, inReadDatabases(names, declared)))
        warn(`${setting} names ${JSON.stringify(name)}, which the database does not have.`);
    }

    return buildSchema(descriptions, { hiddenFields, maskedFields, plainFields }, declared);
  }
}
