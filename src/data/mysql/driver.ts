import { MysqlQueryCompiler, sql } from 'kysely';
import {
  createPool,
  type ExecuteValues,
  type Pool,
  type PoolConnection,
  type ResultSetHeader,
} from 'mysql2/promise';
import { CountersignError } from '../../errors.ts';
import {
  compile,
  DatabaseFailure,
  type Driver,
  type DriverOptions,
  type FailureKind,
  type Row,
} from '../driver.ts';
import { type Lease, overPool } from '../pooled.ts';
import { mysqlDialect } from './dialect.ts';
import { readMysqlSchema, SCHEMA_VERSION } from './introspect.ts';

const MAX_PREPARED = 200;
/** The server stops a slow statement itself. This is how much longer a silent server is waited for. */
const SILENCE_MS = 5000;

/** Error numbers of both MySQL and MariaDB. */
const NUMBERS: [FailureKind, number[]][] = [
  ['unique', [1062, 1586]],
  ['foreign-key', [1216, 1217, 1451, 1452]],
  ['not-null', [1048, 1364]],
  ['check', [1644, 3819, 4025]],
  ['bad-value', [1139, 1264, 1265, 1267, 1270, 1271, 1292, 1366, 1406, 1416, 3140, 3685, 3988]],
  ['timeout', [1205, 1969, 3024, 3699]],
  ['deadlock', [1020, 1213]],
  ['denied', [1044, 1142, 1143, 1290, 1792]],
  ['schema-changed', [1054, 1146, 1412, 1615]],
];

const compiler = new MysqlQueryCompiler();

export async function openMysql({ url, querySeconds }: DriverOptions): Promise<Driver> {
  if (new URL(url).pathname.length <= 1) {
    throw new CountersignError('invalid_input', "The database's URL must end with the name of a database.");
  }

  const pool = createPool({
    uri: url,
    charset: 'utf8mb4',
    supportBigNumbers: true,
    bigNumberStrings: true,
    jsonStrings: true,
    maxPreparedStatements: MAX_PREPARED,
  });
  const isMariadb = await detectMariadb(pool);
  const settings = sessionSettings(querySeconds, isMariadb);
  const configured = new WeakSet<object>();

  const access = overPool(async () => {
    const connection = await pool.getConnection();

    if (!configured.has(connection.connection)) {
      // A connection's error also fails its query. Without a listener it would end the process.
      connection.connection.on('error', () => undefined);
      await connection.query(settings).catch((error: unknown) => {
        connection.destroy();
        throw error;
      });
      configured.add(connection.connection);
    }

    return lease(connection, querySeconds * 1000 + SILENCE_MS);
  });

  return {
    ...access,
    dialect: mysqlDialect,
    schemaVersion: async () => String(await access.scan(sql.raw(SCHEMA_VERSION))),
    readSchema: () => readMysqlSchema((text) => access.scan(sql.raw(text)), isMariadb),
    close: () => pool.end(),
  };
}

async function detectMariadb(pool: Pool): Promise<boolean> {
  try {
    const [rows] = await pool.query('select version()');

    return JSON.stringify(rows).includes('MariaDB');
  } catch (error) {
    await pool.end().catch(() => undefined);
    if ((error as NodeJS.ErrnoException).code !== 'PUBLIC_KEY_RETRIEVAL_NOT_ALLOWED') throw error;

    throw new CountersignError(
      'invalid_input',
      "MySQL takes this user's password only over TLS or under its public key. Add ?ssl={} to the database's " +
        'URL for TLS, or, on a network that you trust, ?allowPublicKeyRetrieval=true.',
    );
  }
}

/** Outside strict mode the server cuts a value that does not fit, and reports success. */
function sessionSettings(querySeconds: number, isMariadb: boolean): string {
  const timeLimit = isMariadb
    ? `max_statement_time = ${querySeconds}`
    : `max_execution_time = ${Math.ceil(querySeconds * 1000)}`;

  return `set session ${timeLimit}, innodb_lock_wait_timeout = ${Math.ceil(querySeconds)},
    sql_mode = concat_ws(',', nullif(@@sql_mode, ''), 'STRICT_ALL_TABLES')`;
}

function lease(connection: PoolConnection, timeout: number): Lease {
  return {
    // Always prepared: the client's own escaping is unsafe under some SQL modes.
    async run(statement) {
      const { text, values } = compile(compiler, statement);
      const [result] = await connection
        .execute({ sql: text, rowsAsArray: true, timeout }, values as ExecuteValues[])
        .catch(raise);
      if (Array.isArray(result)) return { rows: result as Row[], changed: 0 };

      const { affectedRows, insertId } = result as ResultSetHeader;

      // The driver reads a generated id as signed, though it never is.
      return { rows: [], changed: affectedRows, insertedId: String(BigInt.asUintN(64, BigInt(insertId))) };
    },
    async command(text) {
      await connection.query({ sql: text, timeout }).catch(raise);
    },
    release: (isInDoubt) => (isInDoubt ? connection.destroy() : connection.release()),
  };
}

function raise(error: { errno?: number }): never {
  const [kind = 'unknown'] = NUMBERS.find(([, numbers]) => numbers.includes(error.errno ?? 0)) ?? [];

  throw new DatabaseFailure(kind, error);
}
