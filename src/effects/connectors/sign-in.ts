import type { FetchLike } from '@modelcontextprotocol/client';
import type { Actor } from '../../access/actor.ts';
import { authorOf } from '../../audit/log.ts';
import type { Core, Parts } from '../../core.ts';
import { CountersignError, toSafeError } from '../../errors.ts';
import { cursorsOf } from '../../machine/run.ts';
import { commitIfCurrent, isInRuntimesHands } from '../../runs/intervene.ts';
import { move, type OpenRun, questionOf } from '../../runs/open-run.ts';
import { NEEDS_SIGN_IN } from '../../runtime/effects/connector.ts';
import { findRunWithData } from '../../store/runs.ts';
import { listRunIdsWaitingFor } from '../../store/waits.ts';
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

/** Stores the tokens, and sends on the user's runs that were waiting for them. Returns how many. */
export async function finishSignIn(
  core: Core,
  actor: Actor,
  connector: string,
  reply: { code: string; state: string; iss?: string },
): Promise<number> {
  const key = { userId: actor.user.id, connector };
  const { state, ...credentials } = (await takeFromVault<Credentials>(core, key)) ?? {};
  if (state !== reply.state)
    throw new CountersignError(
      'invalid_input',
      'This sign-in was not begun by you, or is over. Begin again.',
    );

  await putInVault(core, key, credentials);
  const logEntry = { action: 'connect', label: `signed in to the connector "${connector}"` };
  const outcomeOf = await core.store.transaction((transaction) =>
    core.activity.write(transaction, authorOf(actor), { ...logEntry, status: 'pending' }),
  );

  try {
    await authorize(core, actor, connector, reply);
  } catch (thrown) {
    const error = toSafeError(thrown);
    await core.activity.note(authorOf(actor), {
      ...logEntry,
      status: 'failed',
      detail: error.message,
      outcomeOf,
    });
    core.activity.recorded.add(error);
    throw error;
  }
  await core.activity.note(authorOf(actor), { ...logEntry, status: 'completed', outcomeOf });

  let resumed = 0;
  for (const id of await listRunIdsWaitingFor(core.store, NEEDS_SIGN_IN, key.userId))
    if (await resume(core, actor, id, connector)) resumed += 1;

  return resumed;
}

async function resume(core: Core, actor: Actor, runId: number, connector: string): Promise<boolean> {
  const found = await findRunWithData(core.store, runId);
  if (!found || isInRuntimesHands(found.run)) return false;

  const open = { ...found, plan: await core.plans.of(found.run) };
  const waiting = cursorsOf(open.run).filter((entry) => questionOf(open, entry)?.connector === connector);
  if (waiting.length === 0) return false;

  const by = { userId: actor.user.id, isAssistant: false };
  const moved = waiting.reduce<OpenRun>(
    (run, { stepIndex }) => move(run, { type: 'answered', by, at: stepIndex }, core.now()),
    open,
  );
  const logEntry = {
    action: 'resumeRun',
    label: `resumed a run by signing in to the connector "${connector}"`,
  };

  return (await commitIfCurrent(core, authorOf(actor), { moved, logEntry })) !== undefined;
}
