import { createHmac, createSecretKey, type KeyObject, randomBytes } from 'node:crypto';
import type { Prove, UnsavedEntry } from '../store/activity.ts';
import { findMark } from '../store/marks.ts';
import type { RawEntry } from '../store/seals.ts';
import type { Sql } from '../store/sql.ts';

const MAC_LENGTH = 22;
const PROOF = /^([\w-]+):(\d+):([\w-]+)$/;
const BITS_PER_WORD = 32;

/** Part of the stored format: the fields and their order never change. An entry's id is not known in time. */
function macOf(secret: Buffer | KeyObject, serial: string, entry: UnsavedEntry): string {
  const what = [entry.createdAt, entry.label, entry.action, entry.type, entry.status];
  const who = [entry.channel, entry.userId, entry.client];
  const about = [entry.collectionName, entry.recordIds, entry.runId, entry.outcomeOf];

  return createHmac('sha256', secret)
    .update(
      `entry:${serial}:${JSON.stringify([...what, ...who, ...about, entry.detail, entry.changesDigest])}`,
    )
    .digest('base64url')
    .slice(0, MAC_LENGTH);
}

/**
 * The seal covers whatever it finds in the store, so each entry also carries proof that the key's holder wrote it:
 * a MAC of its content and of a serial number that is used once, which gives a copy away.
 */
export function prover(secretOf: () => Buffer): Prove {
  const writer = randomBytes(9).toString('base64url');
  let secret: KeyObject | undefined;
  let count = 0;

  return (entry) => {
    secret ??= createSecretKey(secretOf());
    count += 1;
    const serial = `${writer}:${count}`;

    return `${serial}:${macOf(secret, serial, entry)}`;
  };
}

/** Returns a test for entries in their order. Those up to the mark `unproven-until` have no proof, and need none. */
export async function authorshipTest(store: Sql, secret: Buffer): Promise<(entry: RawEntry) => boolean> {
  const unprovenUntil = (await findMark(store, 'unproven-until')) ?? 0;
  // A bit for each serial number, so that a log of many millions fits in memory.
  const seen = new Map<string, number>();

  return (entry) => {
    if (entry.proof === null) return entry.id <= unprovenUntil && seen.size === 0;

    const [, writer, count, mac] = PROOF.exec(entry.proof) ?? [];
    const isProven = (runId: UnsavedEntry['runId']): boolean =>
      mac === macOf(secret, `${writer}:${count}`, { ...entry, runId });
    if (!isProven(entry.runId) && !(entry.runId !== null && isProven('new'))) return false;

    const word = `${writer}:${Math.floor(Number(count) / BITS_PER_WORD)}`;
    const bit = 1 << (Number(count) % BITS_PER_WORD);
    const bits = seen.get(word) ?? 0;
    seen.set(word, bits | bit);

    return (bits & bit) === 0;
  };
}
