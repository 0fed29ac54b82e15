import type { Client } from '@modelcontextprotocol/client';
import { own } from '../../access/grants.ts';
import type { Settings } from '../../config/settings.ts';
import type { Parts } from '../../core/core.ts';
import { CountersignError } from '../../errors.ts';
import type { CredentialKey } from '../../store/connector-credentials.ts';
import { VERSION } from '../../version.ts';
import { type Credentials, credentialsProvider } from './credentials.ts';
import { takeFromVault } from './vault.ts';

export class SignInNeeded extends Error {}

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
): Promise<Client> {
  const { url, headers, oauth } = connectorNamed(core, key.connector);
  if (oauth && !(await takeFromVault<Credentials>(core, key))?.tokens) throw new SignInNeeded();

  const { Client, StreamableHTTPClientTransport, UnauthorizedError, OAuthError } = await import(
    '@modelcontextprotocol/client'
  );
  const client = new Client(
    { name: 'countersign', version: VERSION },
    { versionNegotiation: { mode: 'auto' } },
  );
  const authProvider = oauth ? credentialsProvider(core, key) : undefined;
  const transport = new StreamableHTTPClientTransport(new URL(url), {
    authProvider,
    requestInit: { headers },
  });
  const open = (): Promise<void> =>
    client.connect(transport, { timeout: core.settings.limits.callSeconds * 1000 });

  try {
    await (oauth ? inTurn(key, open) : open());

    return client;
  } catch (cause) {
    await client.close();
    if (oauth && (cause instanceof UnauthorizedError || cause instanceof OAuthError))
      throw new SignInNeeded();

    core.log.warn({ err: cause, connector: key.connector }, 'A connector could not be reached');
    throw new CountersignError(
      'action_failed',
      `The connector "${key.connector}" could not be reached, or refused the credentials.`,
      { cause },
    );
  }
}
