import type { FetchLike } from '@modelcontextprotocol/client';
import type { Actor } from '../../access/actor.ts';
import { authorOf } from '../../audit/log.ts';
import type { Parts } from '../../core.ts';
import { CountersignError, toSafeError } from '../../errors.ts';
import { deleteCredentialsIfPresent } from '../../store/connector-credentials.ts';
import { type Journal, logPending } from '../journal.ts';
import { connectorNamed } from './connection.ts';
import { type Credentials, credentialsProvider } from './credentials.ts';
import { putInVault, takeFromVault } from './vault.ts';
import { Wire } from './wire.ts';

/** A connector's refusal may name its metadata and scopes, and these win over the well-known addresses. */
async function challengeOf(
  url: string,
  fetchFn: FetchLike,
): Promise<{ resourceMetadataUrl?: URL; scope?: string }> {
  const { extractWWWAuthenticateParams } = await import('@modelcontextprotocol/client');
  const response = await fetchFn(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 0, method: 'ping' }),
    redirect: 'manual',
  });
  await response.body?.cancel();
  const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(response);

  return { resourceMetadataUrl, scope };
}

async function authorize(
  core: Parts<'settings' | 'secret' | 'store' | 'log' | 'url'>,
  actor: Actor,
  connector: string,
  reply?: { code: string; iss?: string },
): Promise<URL | undefined> {
  const { url, headers, oauth } = connectorNamed(core, connector);
  if (!oauth) throw new CountersignError('unprocessable', `The connector "${connector}" does not use OAuth.`);

  const { auth } = await import('@modelcontextprotocol/client');
  let redirect: URL | undefined;
  const provider = credentialsProvider(core, { userId: actor.user.id, connector }, (to) => {
    redirect = to;
  });

  const wire = new Wire(url, headers);
  const fetchFn: FetchLike = (to, init) =>
    wire.fetch(to, { ...init, signal: AbortSignal.timeout(core.settings.limits.callSeconds * 1000) });

  try {
    await auth(provider, {
      ...(reply ? {} : await challengeOf(url, fetchFn)),
      serverUrl: url,
      authorizationCode: reply?.code,
      iss: reply?.iss,
      forceReauthorization: !reply,
      fetchFn,
    });
  } catch (cause) {
    core.log.warn({ err: cause, connector }, 'Signing in to a connector failed');
    throw new CountersignError(
      'action_failed',
      `Signing in to "${connector}" failed. The server's log has the reason.`,
    );
  }

  return redirect;
}

export async function beginSignIn(
  core: Parts<'settings' | 'secret' | 'store' | 'log' | 'url'>,
  actor: Actor,
  connector: string,
): Promise<string> {
  const redirect = await authorize(core, actor, connector);
  if (redirect?.protocol === 'https:' || redirect?.protocol === 'http:') return redirect.href;

  throw new CountersignError('action_failed', `"${connector}" named no web page to sign in on.`);
}

/** Stores the tokens. */
export async function finishSignIn(
  core: Journal & Parts<'secret' | 'url'>,
  actor: Actor,
  connector: string,
  reply: { code: string; state: string; iss?: string },
): Promise<void> {
  const key = { userId: actor.user.id, connector };
  const { state, ...credentials } = (await takeFromVault<Credentials>(core, key)) ?? {};
  if (state !== reply.state)
    throw new CountersignError(
      'invalid_input',
      'This sign-in was not begun by you, or is over. Begin again.',
    );

  await putInVault(core, key, credentials);
  const settle = await logPending(core, authorOf(actor), {
    action: 'connect',
    label: `signed in to the connector "${connector}"`,
  });

  try {
    await authorize(core, actor, connector, reply);
  } catch (thrown) {
    const error = toSafeError(thrown);
    await settle({ status: 'failed', detail: error.message });
    core.activity.recorded.add(error);
    throw error;
  }
  await settle({ status: 'completed' });
}

export function listSignIns(
  core: Parts<'settings' | 'secret' | 'store'>,
  { user }: Actor,
): Promise<{ name: string; isSignedIn: boolean }[]> {
  const signIns = Object.entries(core.settings.connectors)
    .filter(([, { oauth }]) => oauth)
    .map(async ([name]) => {
      const credentials = await takeFromVault<Credentials>(core, { userId: user.id, connector: name });

      return { name, isSignedIn: credentials?.tokens !== undefined };
    });

  return Promise.all(signIns);
}

/** Forgets the tokens. The connector is not told. */
export function removeSignIn(
  core: Parts<'store' | 'activity'>,
  actor: Actor,
  connector: string,
): Promise<void> {
  return core.store.transaction(async (transaction) => {
    if (!(await deleteCredentialsIfPresent(transaction, { userId: actor.user.id, connector }))) return;

    await core.activity.write(transaction, authorOf(actor), {
      action: 'disconnect',
      label: `unlinked the connector "${connector}"`,
    });
  });
}
