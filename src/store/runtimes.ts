import type { Sql, Transaction } from './sql.ts';

/** A runtime that has been silent for this long is taken for dead, and its runs are given to others. */
export const LEASE_MS = 6000;

export interface Capabilities {
  version: string;
  stepKinds: string[];
  actions: { collection: string; name: string }[];
  connectors: string[];
  /** Those of `connectors` that are HTTP services. */
  httpConnectors: string[];
  email: boolean;
  model: string | null;
}

export interface RuntimeReport {
  id: string;
  capabilities: Capabilities;
  startedAt: number;
  seenAt: number;
  stoppedAt: number | null;
}

export function isAlive(runtime: RuntimeReport, now: number, leaseMs = LEASE_MS): boolean {
  return runtime.stoppedAt === null && now - runtime.seenAt < leaseMs;
}

export async function reportRuntime(sql: Transaction, runtime: RuntimeReport): Promise<void> {
  await sql.all(
    `insert into runtimes (id, capabilities, started_at, seen_at, stopped_at) values (?, ?, ?, ?, ?)
     on conflict (id) do update set seen_at = excluded.seen_at, stopped_at = excluded.stopped_at`,
    runtime.id,
    JSON.stringify(runtime.capabilities),
    runtime.startedAt,
    runtime.seenAt,
    runtime.stoppedAt,
  );
}

export async function listRuntimes(sql: Sql): Promise<RuntimeReport[]> {
  const rows = await sql.all<Omit<RuntimeReport, 'capabilities'> & { capabilities: string }>(
    'select id, capabilities, started_at, seen_at, stopped_at from runtimes order by seen_at desc',
  );

  return rows.map((row) => ({ ...row, capabilities: JSON.parse(row.capabilities) }));
}

export async function markRuntimesStopped(sql: Transaction): Promise<void> {
  await sql.all('update runtimes set stopped_at = seen_at where stopped_at is null');
}

export async function deleteRuntimesSeenBefore(sql: Transaction, cutoff: number): Promise<void> {
  await sql.all('delete from runtimes where seen_at < ?', cutoff);
}
