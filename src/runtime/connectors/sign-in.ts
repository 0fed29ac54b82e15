import type { Actor } from '../../access/actor.ts';
import { authorOf } from '../../audit/log.ts';
import type { Core } from '../../core/core.ts';
import { CountersignError } from '../../errors.ts';
import { questionOf } from '../../runs/answer.ts';
import { move } from '../../runs/commit.ts';
import { commitWithEntry } from '../../runs/intervene.ts';
import { listRunIdsAwaitingSignIn } from '../../store/run-lists.ts';
import { findRunWithData } from '../../store/runs.ts';
import { connectorNamed } from './connection.ts';
import { type Credentials, credentialsProvider } from './credentials.ts';
import { putInVault, takeFromVault } from './vault.ts';

async function authorize(
  core: Core,
  actor: Actor,
  connector: string,
  reply?: { code: string; iss?: string },
): Promise<URL | undefined> {
  const { url, oauth } = connectorNamed(core, connector);
  if (!oauth) throw new CountersignError('unprocessable', `The connector "${connector}" does not use OAuth.`);

  const { auth } = await import('@modelcontextprotocol/client');
  let redirect: URL | undefined;
  const provider = credentialsProvider(core, { userId: actor.user.id, connector }, (to) => {
    redirect = to;
  });

  try {
    await auth(provider, {
      serverUrl: url,
      authorizationCode: reply?.code,
      iss: reply?.iss,
      forceReauthorization: !reply,
      fetchFn: (to, init) =>
        fetch(to, { ...init, signal: AbortSignal.timeout(core.settings.limits.callSeconds * 1000) }),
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

export async function beginSignIn(core: Core, actor: Actor, connector: string): Promise<string> {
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
  await core.store.transaction((transaction) =>
    core.activity.write(transaction, authorOf(actor), {
      action: 'connect',
      label: `signed in to the connector "${connector}"`,
    }),
  );
  await authorize(core, actor, connector, reply);

  const resumed = [];
  for (const id of await listRunIdsAwaitingSignIn(core.store, key.userId))
    resumed.push(await resume(core, actor, id, connector));

  return resumed.filter(Boolean).length;
}

async function resume(core: Core, actor: Actor, runId: number, connector: string): Promise<boolean> {
  const found = await findRunWithData(core.store, runId);
  const open = found && { ...found, plan: await core.plans.of(found.run) };
  if (!open || questionOf(open)?.connector !== connector) return false;

  const moved = move(core, open, { type: 'answered', by: { userId: actor.user.id, isAssistant: false } });
  const deed = { action: 'resumeRun', label: `resumed a run by signing in to the connector "${connector}"` };

  return (await commitWithEntry(core, authorOf(actor), { moved, deed })) !== undefined;
}
