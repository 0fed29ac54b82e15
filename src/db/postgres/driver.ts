import pg from 'pg';
import { RECEIPTS_TABLE } from '../description.ts';
import {
  DatabaseFailure,
  type Driver,
  type DriverOptions,
  type FailureKind,
  type Session,
  type StatementResult,
} from '../driver.ts';
import { type Lease, overPool, POOL_SIZE } from '../pooled.ts';
import { compile, type Syntax, sql } from '../sql.ts';
import { type Answer, STATEMENT_PREFIX, type Statement, sendOne } from './batch.ts';
import { postgresDialect } from './dialect.ts';
import { readPostgresSchema, SCHEMA_VERSION, STORE_SCHEMAS } from './introspect.ts';
import { reachPostgres } from './server.ts';
import { sharedSending } from './sharing.ts';

const MAX_PREPARED = 500;
const BRIEF_LOCK_WAIT_MS = 100;
const CONNECT_TIMEOUT_MS = 10_000;
/** The server stops a slow statement itself. This is how much longer a silent server is waited for. */
const SILENCE_MS = 5000;

/** By SQLSTATE, or by its class. A trigger may raise any other, and the statement has then had no effect. */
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
  '08': 'unknown',
  '25': 'unknown',
  '26': 'unknown',
  '28': 'unknown',
  '3D': 'unknown',
  '40003': 'unknown',
  '53': 'unknown',
  '57': 'unknown',
  '58': 'unknown',
  F0: 'unknown',
  HV: 'unknown',
  XX: 'unknown',
};

let statementCount = 0;

const SYNTAX: Syntax = { quote: '"', placeholder: (number) => `$${number}` };

/**
 * For a user named as one of the store's schemas, that schema leads the search path. It would rename the company's
 * collections, and its tables would stand in for theirs within triggers.
 */
const WITHOUT_STORE = `
  select set_config('search_path', coalesce((
    select string_agg(quote_ident(name), ',' order by position)
    from unnest(current_schemas(false)) with ordinality path(name, position) where name not in (${STORE_SCHEMAS})
  ), 'public'), false)
  where current_user in (${STORE_SCHEMAS}) or current_schemas(false) && array[${STORE_SCHEMAS}]::name[]`;

/** Outside the search path, the operators of `citext` are not found, and those of `text` silently take their place. */
const WITH_CITEXT = `
  select set_config('search_path', current_setting('search_path') || ', ' || quote_ident(nspname), false)
  from pg_catalog.pg_extension join pg_catalog.pg_namespace n on n.oid = extnamespace
  where extname = 'citext' and nspname <> all(current_schemas(true)) and current_schema() is not null`;

/** Such a user's receipts may lie in the store's schema, and it may have no other to which they could be moved. */
const RECEIPTS_IN_STORE = `
  select schemaname from pg_catalog.pg_tables
  where tablename = '${RECEIPTS_TABLE}' and schemaname = current_user and schemaname in (${STORE_SCHEMAS})`;

/** The session's time zone and locale are left alone: the company's defaults and triggers depend on them. */
function sessionSettings(timeoutMs: number): string {
  return `set statement_timeout = ${timeoutMs}; set lock_timeout = ${BRIEF_LOCK_WAIT_MS};
    set datestyle = 'ISO'; set bytea_output = 'hex'; set extra_float_digits = 3;
    set default_transaction_isolation = 'read committed'; ${WITHOUT_STORE}; ${WITH_CITEXT}`;
}

export async function openPostgres({ url, querySeconds, warn }: DriverOptions): Promise<Driver> {
  const timeoutMs = Math.ceil(querySeconds * 1000);
  const pool = new pg.Pool({
    ...(await reachPostgres(url, CONNECT_TIMEOUT_MS)),
    application_name: 'countersign',
    query_timeout: timeoutMs + SILENCE_MS,
    max: POOL_SIZE,
    pipeline: true,
    onConnect: (client) => client.query(sessionSettings(timeoutMs)),
  });

  // The pool attaches the client to its error, and a log would print that client's TLS passphrase and cancel key.
  pool.on('error', (error) =>
    warn('An idle connection to the database was cut.', Object.assign(error, { client: undefined })),
  );
  // A checked-out client's error also fails its query. Without a listener it would end the process.
  pool.on('connect', (client) => client.on('error', () => undefined));

  const names = statementNames();
  const { outlastLocks, takeLane, ...access } = overPool(
    async () => lease(await pool.connect(), names.of),
    timeoutMs,
  );

  function shared(): Session['run'] {
    const send = sharedSending(pool, { unreachable: (cause) => new DatabaseFailure('unreachable', cause) });

    return (statement) => {
      const { text, values } = compile(SYNTAX, statement);

      return send({ text, values, name: names.of(text) }).then(toOutcome, raise);
    };
  }

  const [read, write] = [shared(), shared()];
  const [receiptsSchema = []] = await access.scan(sql.raw(RECEIPTS_IN_STORE));

  return {
    ...access,
    run: (statement) => outlastLocks(() => read(statement)),
    autocommit: (statement) => takeLane(() => write(statement)),
    dialect: postgresDialect,
    receiptsSchema: receiptsSchema.map(String),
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

  return {
    of(text) {
      if (!names.has(text) && names.size < MAX_PREPARED) {
        statementCount += 1;
        names.set(text, `${STATEMENT_PREFIX}_${statementCount}`);
      }

      return names.get(text);
    },
    forget: () => names.clear(),
  };
}

function lease(client: pg.PoolClient, nameOf: (text: string) => string | undefined): Lease {
  const query = (statement: Statement): Promise<StatementResult> =>
    sendOne(client, statement).then(toOutcome, raise);

  return {
    run(statement, isPrepared) {
      const { text, values } = compile(SYNTAX, statement);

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

/** Every value stays the server's own text, so the driver rounds no number and shifts no time. */
function toOutcome({ rows, tag }: Answer): StatementResult {
  return { rows, changed: Number(tag.slice(tag.lastIndexOf(' '))) || 0 };
}

function raise(error: unknown): never {
  if (error instanceof DatabaseFailure) throw error;
  if (!(error instanceof pg.DatabaseError)) throw new DatabaseFailure('unknown', error);

  const { code = '', constraint, routine } = error;
  // Its code is that of any check.
  if (code === '23514' && routine === 'ExecFindPartition') throw new DatabaseFailure('no-partition', error);

  throw new DatabaseFailure(KINDS[code] ?? KINDS[code.slice(0, 2)] ?? 'refused', error, constraint);
}
