import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import type { PostgresServer } from '../db/postgres/server.ts';
import type { Signals } from './signals.ts';

const CHANNEL = 'countersign_runs';
const RECONNECT_MS = 500;
/** The pause after a notification, in which the next gathers its runs. */
const GATHER_MS = 10;
/** How long a signal that is not urgent waits for one that is. */
const FLUSH_MS = 250;
/** A payload holds under 8000 bytes. */
const IDS_PER_NOTIFICATION = 400;

/**
 * Passes signals between the processes of a PostgreSQL store. They are sent after the commit and in batches,
 * because a NOTIFY inside a transaction makes all commits wait for each other.
 */
export async function relaySignals(
  server: PostgresServer,
  signals: Signals,
  onLost: (error: unknown) => void,
): Promise<() => Promise<void>> {
  const self = randomUUID();
  const unsent = new Set<number>();
  const closing = new AbortController();
  let listener: pg.Client | undefined;
  let sending: Promise<void> | undefined;

  async function sendAll(): Promise<void> {
    while (listener && unsent.size > 0) {
      const ids = [...unsent].slice(0, IDS_PER_NOTIFICATION);
      for (const id of ids) unsent.delete(id);

      try {
        await listener.query('select pg_notify($1, $2)', [CHANNEL, [self, ...ids].join()]);
        if (unsent.size < IDS_PER_NOTIFICATION) await sleep(GATHER_MS);
      } catch {
        // They go out again once the connection is back.
        for (const id of ids) unsent.add(id);
        await sleep(RECONNECT_MS);
      }
    }
  }

  function send(): void {
    sending ??= sendAll().finally(() => {
      sending = undefined;
      if (listener && unsent.size > 0) send();
    });
  }

  async function listen(): Promise<void> {
    const client = new server.Client(server);
    client.on('error', onLost);
    client.on('notification', ({ payload = '' }) => {
      const [sender, ...ids] = payload.split(',');
      if (sender !== self) for (const id of ids) signals.deliver(Number(id));
    });

    try {
      await client.connect();
      await client.query(`listen ${CHANNEL}`);
    } catch (error) {
      await client.end();
      throw error;
    }
    if (closing.signal.aborted) return client.end();

    client.once('end', () => void reconnect());
    listener = client;
    signals.wakeAll();
    send();
  }

  async function reconnect(): Promise<void> {
    listener = undefined;

    while (!listener && !closing.signal.aborted) {
      await sleep(RECONNECT_MS, undefined, { signal: closing.signal })
        .then(listen)
        .catch((error: unknown) => closing.signal.aborted || onLost(error));
    }
  }

  await listen();
  signals.relay = (runId, isUrgent) => {
    unsent.add(runId);
    if (isUrgent) send();
  };
  const flushing = setInterval(() => unsent.size > 0 && send(), FLUSH_MS).unref();

  return async () => {
    closing.abort();
    clearInterval(flushing);
    send();
    await sending;
    await listener?.end();
  };
}
