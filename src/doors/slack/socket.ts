import { setTimeout as sleep } from 'node:timers/promises';
import type { Core } from '../../core.ts';
import { askedMsOf, clientOptionsOf, NO_LOG } from '../../notices/slack-api.ts';
import type { Chore } from '../../runtime/chores/chores.ts';
import { type Envelope, handleEnvelope } from './envelopes.ts';

const RETRY_MS = 10_000;

/** Resolves once the connection has ended. The library would reconnect, but end the process if that failed. */
async function listen(core: Core, appToken: string): Promise<void> {
  const { SocketModeClient } = await import('@slack/socket-mode');
  const socket = new SocketModeClient({
    appToken,
    autoReconnectEnabled: false,
    logger: NO_LOG,
    clientOptions: clientOptionsOf(core),
  });
  const underWay = new Set<Promise<unknown>>();
  const ended = new Promise((resolve) => socket.once('disconnected', resolve));
  const hangUp = (): unknown => socket.disconnect();
  if (core.draining.aborted) return;

  socket.on('interactive', (envelope: Envelope) => {
    const handling = handleEnvelope(core, envelope)
      .catch((err: unknown) => core.log.warn({ err }, 'A click in Slack could not be answered'))
      .finally(() => underWay.delete(handling));
    underWay.add(handling);
  });
  core.draining.addEventListener('abort', hangUp);

  try {
    await socket.start();
    core.log.info('Connected to Slack');
    await ended;
  } finally {
    core.draining.removeEventListener('abort', hangUp);
    await Promise.all(underWay);
  }
}

/** Each server keeps a connection, and Slack gives each click to one of them. */
export function slackChores({ settings: { slack } }: Core): Chore[] {
  if (!slack) return [];

  const perform = (core: Core): Promise<void> =>
    listen(core, slack.appToken).catch(async (err: unknown) => {
      if (!core.draining.aborted)
        core.log.warn({ err }, 'There is no connection to Slack. Check slack.appToken');
      await sleep(askedMsOf(err) ?? RETRY_MS, undefined, { signal: core.draining }).catch(() => {});
    });

  return [{ name: 'slack', everyMs: 500, perform }];
}
