import pg from 'pg';
import { CountersignError } from '../../errors.ts';
import { certificateRefusal, lacksTls } from '../url.ts';
import { readPostgresUrl } from './url.ts';

/** How to connect to a server that has been reached once. A pool takes it as it is. */
export type PostgresServer = pg.ClientConfig & { Client: typeof pg.Client };

/** The driver binds the channel where the server offers to. This one signs in no other way. */
class ChannelBoundClient extends pg.Client {
  constructor(config?: string | pg.ClientConfig) {
    super(config);

    const { connection } = this;
    let isBound = false;

    function refuse(): void {
      const problem =
        'The database URL has channel_binding=require, and the server offers no SCRAM over TLS.';
      connection.emit('error', new CountersignError('unavailable', problem));
      connection.stream.destroy();
    }

    connection.on('authenticationCleartextPassword', refuse);
    connection.on('authenticationMD5Password', refuse);
    connection.on('authenticationSASL', ({ mechanisms }: { mechanisms: string[] }) => {
      if (!mechanisms.includes('SCRAM-SHA-256-PLUS')) refuse();
    });
    connection.on('authenticationSASLFinal', () => {
      isBound = true;
    });
    connection.on('authenticationOk', () => isBound || refuse());
  }
}

/** The server answered, and would not have this kind of connection: with TLS, or without. */
class TurnedAway extends Error {}

/** Settles whether TLS is used, and refuses a pooler that would not keep a session to one client. */
export async function reachPostgres(url: string, timeoutMs: number): Promise<PostgresServer> {
  const { attempts, needsChannelBinding } = readPostgresUrl(url);
  const Client = needsChannelBinding ? ChannelBoundClient : pg.Client;
  const refusals: unknown[] = [];

  for (const attempt of attempts) {
    const server = { connectionTimeoutMillis: timeoutMs, ...attempt, Client };

    try {
      await withClient(server, (client) => refuseSharedSessions(server, client));

      return server;
    } catch (error) {
      if (!(error instanceof TurnedAway)) throw error;
      refusals.push(error.cause);
    }
  }

  throw refusals.find((refusal) => refusal instanceof pg.DatabaseError) ?? refusals.at(-1);
}

async function withClient<Result>(
  server: PostgresServer,
  use: (client: pg.Client) => Promise<Result>,
): Promise<Result> {
  const client = new server.Client({ ...server, query_timeout: server.connectionTimeoutMillis });
  const { stream } = client.connection;
  let hasAnswered = false;
  let hasTls = false;

  stream.once('data', () => {
    hasAnswered = true;
  });
  client.connection.once('sslconnect', () => {
    hasTls = true;
  });
  // A failure also fails the call that is under way.
  client.on('error', () => undefined);

  try {
    await client.connect().catch((error: unknown) => {
      if (!hasAnswered && !hasTls) throw error;

      const cause = server.ssl && !hasTls ? lacksTls(error) : certificateRefusal(error, 'sslrootcert');
      throw new TurnedAway('The server turned the connection away', { cause: cause ?? error });
    });

    return await use(client);
  } finally {
    await client.end();
  }
}

/**
 * A pooler announces a process id of its own making. In session mode, each of two clients then keeps a process to
 * itself. In any other they share one, or are moved between several.
 */
async function refuseSharedSessions(server: PostgresServer, first: pg.Client): Promise<void> {
  const processOf = async (client: pg.Client): Promise<number> =>
    (await client.query('select pg_backend_pid() as id')).rows[0].id;

  const own = await processOf(first);
  if ('processID' in first && first.processID === own) return;

  const isShared = await withClient(server, async (second) => {
    const other = await processOf(second);

    for (const client of [second, first, first, second, first]) {
      if ((await processOf(client)) !== (client === first ? own : other)) return true;
    }

    return other === own;
  });
  if (!isShared) return;

  throw new CountersignError(
    'invalid_input',
    'The database URL leads to a pooler in transaction or statement mode, which loses session settings and ' +
      'prepared statements. Connect directly, or through a pool in session mode.',
  );
}
