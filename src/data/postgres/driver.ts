import { PostgresQueryCompiler, sql } from 'kysely';
import pg from 'pg';
import { readsByTurn, sendPipelined } from '../../store/pipeline.ts';
import {
  compile,
  DatabaseFailure,
  type Driver,
  type DriverOptions,
  type FailureKind,
  type Outcome,
} from '../driver.ts';
import { type Lease, overPool, POOL_SIZE } from '../pooled.ts';
import { postgresDialect } from './dialect.ts';
import { readPostgresSchema, SCHEMA_VERSION } from './introspect.ts';

const MAX_PREPARED = 500;
const BRIEF_LOCK_WAIT_MS = 100;
const CONNECT_TIMEOUT_MS = 10_000;
/** The server stops a slow statement itself. This is how much longer a silent server is waited for. */
const SILENCE_MS = 5000;

/** By SQLSTATE, or by its class. */
const KINDS: Record<string, FailureKind> = {
  '23505': 'unique',
  '23503': 'foreign-key',
  '23001': 'foreign-key',
  '23502': 'not-null',
  '23': 'check',
  P0: 'check',
  '22': 'bad-value',
  '54': 'bad-value',
  '57014': 'timeout',
  '55P03': 'locked',
  '40001': 'deadlock',
  '40P01': 'deadlock',
  '42501': 'denied',
  '25006': 'denied',
  '42': 'schema-changed',
  '0A000': 'schema-changed',
};

const compiler = new PostgresQueryCompiler();

/** Every value arrives as the server's own text, so the driver rounds no number and shifts no time. */
const AS_TEXT = { getTypeParser: () => (text: string) => text } as pg.CustomTypesConfig;

export function openPostgres({ url, querySeconds, warn }: DriverOptions): Driver {
  const timeoutMs = Math.ceil(querySeconds * 1000);
  const pool = new pg.Pool({
    connectionString: url,
    application_name: 'countersign',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: timeoutMs + SILENCE_MS,
    max: POOL_SIZE,
    keepAlive: true,
    pipeline: true,
    types: AS_TEXT,
    // The session's time zone is left alone: the company's defaults and triggers depend on it.
    onConnect: (client) =>
      client.query(`set statement_timeout = ${timeoutMs}; set lock_timeout = ${BRIEF_LOCK_WAIT_MS};
        set datestyle = 'ISO'; set bytea_output = 'hex'`),
  });

  pool.on('error', (error) => warn('An idle connection to the database was cut.', error));
  // A checked-out client's error also fails its query. Without a listener it would end the process.
  pool.on('connect', (client) => client.on('error', () => undefined));

  const names = statementNames();
  const { outlastLocks, ...access } = overPool(async () => lease(await pool.connect(), names.of), timeoutMs);

  const read = readsByTurn(pool);

  return {
    ...access,
    run(statement) {
      const { text, values } = compile(compiler, statement);

      return outlastLocks(() =>
        read({ text, values, name: names.of(text), rowMode: 'array' }).then(toOutcome, raise),
      );
    },
    dialect: postgresDialect,
    schemaVersion: async () => String(await access.scan(sql.raw(SCHEMA_VERSION))),
    readSchema() {
      names.forget();

      return readPostgresSchema((text) => access.scan(sql.raw(text)));
    },
    close: () => pool.end(),
  };
}

/** A prepared statement fixes its types, so after a schema change each text gets a new name. */
function statementNames(): { of(text: string): string | undefined; forget(): void } {
  const names = new Map<string, string>();
  let count = 0;

  return {
    of(text) {
      if (!names.has(text) && names.size < MAX_PREPARED) {
        count += 1;
        names.set(text, `countersign_${count}`);
      }

      return names.get(text);
    },
    forget: () => names.clear(),
  };
}

function lease(client: pg.PoolClient, nameOf: (text: string) => string | undefined): Lease {
  const query = (config: pg.QueryConfig): Promise<Outcome> =>
    sendPipelined(client, { ...config, rowMode: 'array' }).then(toOutcome, raise);

  return {
    run(statement, isPrepared) {
      const { text, values } = compile(compiler, statement);

      return query({ text, values, name: isPrepared ? nameOf(text) : undefined });
    },
    async begin(isPatient) {
      await query({ text: 'begin' });
      if (isPatient) await query({ text: 'set local lock_timeout = 0' });
    },
    async takeTurn(name) {
      await query({
        text: 'select pg_advisory_xact_lock(hashtext($1))',
        values: [`countersign-turn:${name}`],
      });
    },
    async end(text) {
      await query({ text });
    },
    release: (isInDoubt) => client.release(isInDoubt),
  };
}

function toOutcome({ rows, rowCount }: pg.QueryArrayResult): Outcome {
  return { rows, changed: rowCount ?? 0 };
}

function raise(error: unknown): never {
  if (!(error instanceof pg.DatabaseError)) throw new DatabaseFailure('unknown', error);

  const { code = '', constraint } = error;
  throw new DatabaseFailure(KINDS[code] ?? KINDS[code.slice(0, 2)] ?? 'unknown', error, constraint);
}
