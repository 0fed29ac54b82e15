import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@modelcontextprotocol/client';
import { own } from '../../access/grants.ts';
import type { Settings } from '../../config/settings.ts';
import type { Parts } from '../../core.ts';
import { CountersignError } from '../../errors.ts';
import { VERSION } from '../../package.ts';
import type { CredentialKey } from '../../store/connector-credentials.ts';
import { type Credentials, credentialsProvider } from './credentials.ts';
import { takeFromVault } from './vault.ts';
import { Wire } from './wire.ts';

const MAX_GOODBYE_MS = 2000;

export class SignInNeeded extends Error {}

export interface Connection {
  client: Client;
  wire: Wire;
  hasSession(): boolean;
  /** Whether the connector's latest answer was a JSON-RPC error. The SDK raises the same class for faults that it finds. */
  answeredWithError(): boolean;
  /** Ends the session too. It never throws. */
  close(): Promise<void>;
}

export function connectorNamed(core: Parts<'settings'>, name: string): Settings['connectors'][string] {
  const connector = own(core.settings.connectors, name);
  if (connector?.type !== 'mcp')
    throw new CountersignError('unprocessable', `There is no connector "${name}".`);

  return connector;
}

/** Refresh tokens rotate, so one user's connections to one connector are opened one after another. */
const lastOpening = new Map<string, Promise<unknown>>();

function inTurn(key: CredentialKey, open: () => Promise<void>): Promise<void> {
  const name = JSON.stringify(key);
  const opening = (lastOpening.get(name) ?? Promise.resolve()).then(open, open);
  lastOpening.set(name, opening);

  return opening;
}

/** No tool has been called when this throws. */
export async function connect(
  core: Parts<'settings' | 'secret' | 'store' | 'log' | 'url'>,
  key: CredentialKey,
): Promise<Connection> {
  const { url, headers, oauth } = connectorNamed(core, key.connector);
  if (oauth && !(await takeFromVault<Credentials>(core, key))?.tokens) throw new SignInNeeded();

  const { Client, StreamableHTTPClientTransport, UnauthorizedError, OAuthError, SdkHttpError } = await import(
    '@modelcontextprotocol/client'
  );
  const client = new Client(
    { name: 'countersign', version: VERSION },
    { versionNegotiation: { mode: 'auto' } },
  );
  const authProvider = oauth ? credentialsProvider(core, key) : undefined;
  const wire = new Wire(url, headers);
  const transport = new StreamableHTTPClientTransport(new URL(url), { authProvider, fetch: wire.fetch });
  let isError = false;

  async function close(): Promise<void> {
    const ended = transport
      .terminateSession()
      .catch((err: unknown) => core.log.debug({ err }, 'A session was not ended'));
    await Promise.race([ended, sleep(MAX_GOODBYE_MS, undefined, { ref: false })]);
    await client.close();
  }

  const open = (): Promise<void> =>
    client.connect(transport, { timeout: core.settings.limits.callSeconds * 1000 });

  try {
    await (oauth ? inTurn(key, open) : open());

    const deliver = transport.onmessage;
    transport.onmessage = (message) => {
      if (!('method' in message)) isError = 'error' in message;
      deliver?.(message);
    };

    return {
      client,
      wire,
      close,
      hasSession: () => transport.sessionId !== undefined,
      answeredWithError: () => isError,
    };
  } catch (cause) {
    await close();
    if (oauth && (cause instanceof UnauthorizedError || cause instanceof OAuthError))
      throw new SignInNeeded();

    core.log.warn({ err: cause, connector: key.connector }, 'A connector could not be reached');
    const status = cause instanceof SdkHttpError ? ` It answered ${cause.status}.` : '';
    throw new CountersignError(
      'action_failed',
      `The connector "${key.connector}" could not be reached, or refused the credentials.${status}`,
      { cause, retryAfterSeconds: wire.retryAfterMs && wire.retryAfterMs / 1000 },
    );
  }
}
