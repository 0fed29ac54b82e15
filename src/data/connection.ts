import { setTimeout as sleep } from 'node:timers/promises';
import type { TableDescription } from '../db/description.ts';
import { type Driver, type DriverOptions, failedWith } from '../db/driver.ts';
import { relayed } from '../db/relayed.ts';
import { describeDatabase, MAIN_DATABASE } from '../definition/catalog.ts';
import { CountersignError } from '../errors.ts';
import { LastingOutage, notReachedError } from './failures.ts';
import { adviceWithoutReceipts, canKeepReceipts, prepareReceiptsTable } from './write/receipts-table.ts';

/** Longer than a database takes to restart. */
const LASTING_MS = 8000;
/** Long enough for one that is back to say so. */
const SECOND_LOOK_MS = 200;

export interface ConnectionOptions extends DriverOptions {
  name: string;
  receipts: boolean;
  /** There are others, whose work must go on while this one is down. */
  isOneOfSeveral: boolean;
  /** Called with each new reading of the schema. What it throws refuses that reading. */
  onRead(tables: TableDescription[]): void;
}

/** One of the company's databases. It is opened by the first `refresh` that reaches it. */
export class Connection {
  hasReceipts: boolean;
  #driver: Driver | undefined;
  #inUse: Driver | undefined;
  #version: string | undefined;
  #refreshing: Promise<void> | undefined;
  #downSince: number | undefined;
  #isClosed = false;

  constructor(private readonly options: ConnectionOptions) {
    this.hasReceipts = options.receipts;
  }

  get hasAnswered(): boolean {
    return this.#driver !== undefined;
  }

  get isDown(): boolean {
    return this.options.isOneOfSeveral && this.#downSince !== undefined;
  }

  get driver(): Driver {
    if (this.#inUse) return this.#inUse;

    throw this.#hasLongBeenDown ? new LastingOutage(this.options.name) : notReachedError(this.options.name);
  }

  /** Reads the schema again if it has changed. Cheap when it has not. */
  refresh(): Promise<void> {
    this.#refreshing ??= this.#look().finally(() => {
      this.#refreshing = undefined;
    });

    return this.#refreshing;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#inUse?.close();
  }

  get #hasLongBeenDown(): boolean {
    return this.#downSince !== undefined && performance.now() - this.#downSince > LASTING_MS;
  }

  async #look(): Promise<void> {
    const startedAt = performance.now();

    try {
      await (this.#driver ? this.#readIfChanged(this.#driver) : this.#open());
      this.#downSince = undefined;
    } catch (error) {
      const isOutage = !this.#driver || failedWith(error, 'unreachable', 'unknown');
      this.#downSince = isOutage ? (this.#downSince ?? startedAt) : undefined;
      throw error;
    }
  }

  async #open(): Promise<void> {
    const { name, url, receipts, isOneOfSeveral, warn } = this.options;

    try {
      const driver = await openDriver(this.options);
      this.#driver = driver;
      if (this.#isClosed) return await driver.close();

      if (receipts) await prepareReceiptsTable(driver);
      this.#inUse = isOneOfSeveral ? relayed(driver, (work) => this.#unlessDown(() => work(driver))) : driver;
      await this.#readIfChanged(driver);
      if (receipts && !this.hasReceipts) warn(adviceWithoutReceipts(driver));
    } catch (cause) {
      const driver = this.#driver;
      this.#driver = this.#inUse = undefined;
      await driver?.close();

      throw cannotOpen(isOneOfSeveral ? describeDatabase(name) : undefined, url, cause);
    }
  }

  /** The version is read before the schema, so a change between the two is seen by the next refresh. */
  async #readIfChanged(driver: Driver): Promise<void> {
    const { name, receipts, onRead } = this.options;
    const version = await driver.schemaVersion();
    if (version === this.#version) return;

    const tables = await driver.readSchema();
    this.hasReceipts = receipts && (await canKeepReceipts(driver));
    onRead(name === MAIN_DATABASE ? tables : tables.map((table) => qualified(name, table)));
    this.#version = version;
  }

  /** Calls that waited for a server which is gone would take the place of work on the other databases. */
  async #unlessDown<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#hasLongBeenDown) await Promise.race([this.refresh().catch(() => {}), sleep(SECOND_LOOK_MS)]);
    if (this.#hasLongBeenDown) throw new LastingOutage(this.options.name);

    return work();
  }
}

/** The table with the name of its database before its own, and before those of the tables that it names. */
function qualified(database: string, table: TableDescription): TableDescription {
  const full = (name: string): string => `${database}.${name}`;
  const { name, foreignKeys, cascades, parents } = table;

  return {
    ...table,
    database,
    name: full(name),
    foreignKeys: foreignKeys.map((key) => ({ ...key, target: full(key.target) })),
    cascades: cascades.map((cascade) => ({ ...cascade, holder: full(cascade.holder) })),
    parents: parents?.map(full),
  };
}

function cannotOpen(which: string | undefined, url: string, cause: unknown): CountersignError {
  const problem = `Countersign cannot open ${which ?? 'the database'}.`;
  if (cause instanceof CountersignError)
    return which
      ? new CountersignError(cause.code, `${problem} ${cause.message}`, { cause: cause.cause })
      : cause;

  const advice = url.startsWith('sqlite:')
    ? 'Check that the file is a SQLite database and can be read.'
    : "Check that its server is running, and the URL's host, port, name, user and password.";

  return new CountersignError('unavailable', `${problem} ${advice}`, { cause });
}

/** Each driver is loaded only when it is used. */
async function openDriver(options: DriverOptions): Promise<Driver> {
  const scheme = options.url.split(':', 1).join('').toLowerCase();
  if (scheme === 'sqlite') return (await import('../db/sqlite/driver.ts')).openSqlite(options);
  if (/^postgres(ql)?$/.test(scheme)) return (await import('../db/postgres/driver.ts')).openPostgres(options);
  if (/^(mysql|mariadb)$/.test(scheme)) return (await import('../db/mysql/driver.ts')).openMysql(options);

  const forms = 'sqlite:PATH, postgres://USER:PASSWORD@HOST/NAME or mysql://USER:PASSWORD@HOST/NAME';
  throw new CountersignError('invalid_input', `The database's URL must look like ${forms}.`);
}
