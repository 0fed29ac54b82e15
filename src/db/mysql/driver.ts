import {
  createPool,
  type ExecuteValues,
  type Pool,
  type PoolConnection,
  type PoolOptions,
  type ResultSetHeader,
} from 'mysql2/promise';
import { CountersignError } from '../../errors.ts';
import {
  DatabaseFailure,
  type Driver,
  type DriverOptions,
  type FailureKind,
  failedWith,
  type Row,
} from '../driver.ts';
import { type Lease, overPool, POOL_SIZE } from '../pooled.ts';
import { compile, type Syntax, sql } from '../sql.ts';
import { certificateRefusal, lacksTls } from '../url.ts';
import { mysqlDialect } from './dialect.ts';
import { hasFixedZone, Instant, withExactInstants } from './instants.ts';
import { readMysqlSchema, SCHEMA_VERSION } from './introspect.ts';
import { readMysqlUrl } from './url.ts';

const MAX_PREPARED = 200;
/** The least that MySQL takes. */
const BRIEF_LOCK_WAIT_SECONDS = 1;
/** The server stops a slow statement itself. This is how much longer a silent server is waited for. */
const SILENCE_MS = 5000;

/** Error numbers of both MySQL and MariaDB. */
const NUMBERS: [FailureKind, number[]][] = [
  ['unique', [1062, 1586]],
  ['foreign-key', [1216, 1217, 1451, 1452]],
  ['not-null', [1048, 1364]],
  ['check', [1644, 3819, 4025]],
  ['no-partition', [1526, 1591]],
  ['bad-value', [1139, 1264, 1265, 1267, 1270, 1271, 1292, 1366, 1406, 1416, 3140, 3685, 3988]],
  ['locked', [1205]],
  ['timeout', [1969, 3024, 3699]],
  ['deadlock', [1020, 1213]],
  ['denied', [1044, 1142, 1143, 1227, 1290, 1370, 1792, 1836]],
  ['schema-changed', [1054, 1146, 1412, 1615]],
  // The disk, the memory, the storage engine or the commit itself failed.
  ['unknown', [3, 1021, 1026, 1030, 1041, 1114, 1180, 1181, 1598, 3100, 3101, 4031]],
];

/** The connection was lost or killed, or memory ran out. */
const OUTAGE_STATES = /^(08|70100|HY001)/;

const SYNTAX: Syntax = { quote: '`', placeholder: () => '?' };

export async function openMysql({ url, querySeconds, keys }: DriverOptions): Promise<Driver> {
  const { pool, isMariadb } = await reach(readMysqlUrl(url));
  const settings = sessionSettings(querySeconds, isMariadb);
  const zoneIsFixed = new WeakMap<object, boolean>();

  async function acquire(): Promise<Lease> {
    const connection = await pool.getConnection();

    if (!zoneIsFixed.has(connection.connection)) {
      // A connection's error also fails its query. Without a listener it would end the process.
      connection.connection.on('error', () => undefined);
      const isFixed = await configure(connection, settings)
        .then(() => hasFixedZone(connection))
        .catch((error: unknown) => {
          connection.destroy();
          throw error;
        });
      zoneIsFixed.set(connection.connection, isFixed);
    }

    return lease(connection, querySeconds, zoneIsFixed.get(connection.connection));
  }

  const { run, scan, transaction, aside } = overPool(acquire, querySeconds * 1000);

  return {
    run,
    scan,
    transaction,
    aside,
    dialect: mysqlDialect,
    schemaVersion: async () => String(await scan(sql.raw(SCHEMA_VERSION))),
    readSchema: () => readMysqlSchema((text) => scan(sql.raw(text)), isMariadb, keys),
    close: () => pool.end(),
  };
}

async function reach([options, ...others]: PoolOptions[]): Promise<{ pool: Pool; isMariadb: boolean }> {
  const pool = createPool({
    ...options,
    charset: 'utf8mb4',
    supportBigNumbers: true,
    bigNumberStrings: true,
    jsonStrings: true,
    connectionLimit: POOL_SIZE,
    maxPreparedStatements: MAX_PREPARED,
  });

  try {
    const [rows] = await pool.query('select version()');

    return { pool, isMariadb: JSON.stringify(rows).includes('MariaDB') };
  } catch (error) {
    await pool.end().catch(() => undefined);

    const { code } = error as NodeJS.ErrnoException;
    if (code === 'HANDSHAKE_NO_SSL_SUPPORT')
      return others.length > 0 ? reach(others) : Promise.reject(lacksTls(error));
    if (code !== 'PUBLIC_KEY_RETRIEVAL_NOT_ALLOWED') throw certificateRefusal(error, 'ssl-ca') ?? error;

    throw new CountersignError(
      'invalid_input',
      "MySQL takes this user's password only over TLS or under its public key. Add ?ssl-mode=REQUIRED to the " +
        "database's URL for TLS, or, on a network that you trust, ?allowPublicKeyRetrieval=true.",
    );
  }
}

/** For a row, and for a table's definition. */
function lockWaits(seconds: number): string {
  return `innodb_lock_wait_timeout = ${seconds}, lock_wait_timeout = ${seconds}`;
}

/** Outside strict mode the server cuts a value that does not fit, and reports success. */
function sessionSettings(querySeconds: number, isMariadb: boolean): string {
  const timeLimit = isMariadb
    ? `max_statement_time = ${querySeconds}`
    : `max_execution_time = ${Math.ceil(querySeconds * 1000)}`;

  return `set session ${timeLimit}, autocommit = 1, completion_type = 'NO_CHAIN', sql_auto_is_null = 0,
    sql_select_limit = 18446744073709551615, ${lockWaits(BRIEF_LOCK_WAIT_SECONDS)},
    sql_mode = concat_ws(',', nullif(@@sql_mode, ''), 'STRICT_ALL_TABLES')`;
}

/**
 * Under the default isolation, a transaction's reads would all see the moment of its first. A server that logs
 * statements for its replicas refuses writes under READ COMMITTED, and SERIALIZABLE sees the latest rows too.
 */
async function configure(connection: PoolConnection, settings: string): Promise<void> {
  await connection.query(settings);

  const [rows] = await connection.query(
    "select 1 from dual where @@log_bin and @@binlog_format = 'STATEMENT'",
  );
  const level = Array.isArray(rows) && rows.length > 0 ? 'serializable' : 'read committed';
  await connection.query(`set session transaction isolation level ${level}`);
}

function lease(connection: PoolConnection, querySeconds: number, isZoneFixed = false): Lease {
  const timeout = querySeconds * 1000 + SILENCE_MS;
  const command = (text: string) =>
    connection.query({ sql: text, timeout }).then(([result]) => result, raise);
  const waitForLocks = (seconds: number) => command(`set session ${lockWaits(seconds)}`);
  let isPatient = false;
  let holdsTurns = false;

  return {
    // Values are always bound by the server: the client's own escaping is unsafe under some SQL modes.
    async run(statement, isPrepared) {
      const { text, values } = compile(SYNTAX, statement);
      const options = { sql: text, rowsAsArray: true, timeout };
      const bound = values.map((value) => (value instanceof Instant ? value.text : value));
      const instants = isZoneFixed ? [] : values.filter((value) => value instanceof Instant);
      const [result] = await withExactInstants(command, instants, () =>
        (isPrepared || values.length > 0
          ? connection.execute(options, bound as ExecuteValues[])
          : connection.query(options)
        ).catch(raise),
      );
      if (Array.isArray(result)) return { rows: result as Row[], changed: 0 };

      const { affectedRows, insertId } = result as ResultSetHeader;

      // The driver reads a generated id as signed, though it never is.
      return { rows: [], changed: affectedRows, insertedId: String(BigInt.asUintN(64, BigInt(insertId))) };
    },
    async begin(asksForPatience) {
      isPatient = asksForPatience;
      if (isPatient) await waitForLocks(Math.ceil(querySeconds));
      await command('begin');
    },
    // A name is the whole server's, at most 64 characters long, and outlasts the transaction.
    async takeTurn(name) {
      const text = `select get_lock(left(sha2(concat_ws(':', 'countersign', database(), ?), 256), 64), ${BRIEF_LOCK_WAIT_SECONDS})`;
      holdsTurns = true;

      const [rows] = await connection.execute({ sql: text, rowsAsArray: true, timeout }, [name]).catch(raise);
      if (String(rows) !== '1') throw new DatabaseFailure('locked');
    },
    async end(text) {
      // MySQL defers no rule to the commit, so an error that we cannot name proves nothing here.
      await command(text).catch((error: unknown) =>
        failedWith(error, 'refused') ? inDoubt(error) : Promise.reject(error),
      );
      if (holdsTurns) await command('do release_all_locks()').catch(inDoubt);
      if (isPatient) await waitForLocks(BRIEF_LOCK_WAIT_SECONDS).catch(inDoubt);
    },
    release: (isInDoubt) => (isInDoubt ? connection.destroy() : connection.release()),
  };
}

function inDoubt(cause: unknown): never {
  throw new DatabaseFailure('unknown', cause);
}

/** An error that the server sent for the statement has an SQLSTATE. A trigger may give it any number. */
function raise(error: { errno?: number; sqlState?: string; fatal?: boolean }): never {
  const { errno = 0, sqlState, fatal } = error;
  if (sqlState?.startsWith('45')) throw new DatabaseFailure('check', error);

  const [kind] = NUMBERS.find(([, numbers]) => numbers.includes(errno)) ?? [];
  const isRefusal = sqlState && !fatal && !OUTAGE_STATES.test(sqlState);

  throw new DatabaseFailure(kind ?? (isRefusal ? 'refused' : 'unknown'), error);
}
