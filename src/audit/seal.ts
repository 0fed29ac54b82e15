import { createHmac, hash } from 'node:crypto';
import {
  findLastSeal,
  insertSealIfNext,
  lastEntryId,
  listRawEntries,
  listSeals,
  type RawEntry,
  type Seal,
  settledEntryId,
} from '../store/seals.ts';
import type { Store } from '../store/sql.ts';

export const ENTRIES_PER_SEAL = 500;
const DIGEST_LENGTH = 22;

const BEGINNING = { position: 0, lastId: 0, mac: '' };

export interface SealedLog {
  store: Store;
  secret: Buffer;
}

/** Part of the stored format: the fields and their order never change. */
export function digestOf(entry: RawEntry): string {
  const what = [entry.id, entry.createdAt, entry.label, entry.action, entry.type, entry.status];
  const who = [entry.channel, entry.userId, entry.client];
  const about = [
    entry.collectionName,
    entry.recordIds,
    entry.runId,
    entry.outcomeOf,
    entry.detail,
    entry.changesDigest,
  ];

  return hash('sha256', JSON.stringify([...what, ...who, ...about]), 'base64url').slice(0, DIGEST_LENGTH);
}

export function digestsOf(entries: RawEntry[]): string {
  return JSON.stringify(entries.map((entry) => [entry.id, digestOf(entry)]));
}

/** The seal as it is kept once its entries and all before them are pruned. Only the key's holder can make one. */
export function anchorOf(secret: Buffer, { position, lastId, mac }: Seal): Seal {
  const signature = createHmac('sha256', secret)
    .update(`anchor:${position}:${lastId}:${mac}`)
    .digest('base64url');

  return { position, lastId, mac, digests: `pruned:${signature}` };
}

/** Where the chain begins. */
export async function findAnchor({ store, secret }: SealedLog): Promise<Omit<Seal, 'digests'>> {
  const [first] = await listSeals(store, 0, 1);

  return first && first.digests === anchorOf(secret, first).digests ? first : BEGINNING;
}

export function macOf(
  secret: Buffer,
  previousMac: string,
  { position, lastId, digests }: Omit<Seal, 'mac'>,
): string {
  return createHmac('sha256', secret)
    .update(`seal:${position}:${previousMac}:${lastId}:${digests}`)
    .digest('base64url');
}

/** Chains the entries that have no seal yet, in batches. */
export async function sealNewEntries({ store, secret }: SealedLog): Promise<void> {
  if ((await lastEntryId(store)) <= ((await findLastSeal(store))?.lastId ?? 0)) return;

  const settledId = await settledEntryId(store);

  for (;;) {
    const previous = (await findLastSeal(store)) ?? BEGINNING;
    const entries = await listRawEntries(store, previous.lastId, settledId, ENTRIES_PER_SEAL);
    const lastId = entries.at(-1)?.id;
    if (lastId === undefined) return;

    const seal = { position: previous.position + 1, lastId, digests: digestsOf(entries) };
    await store.transaction((transaction) =>
      insertSealIfNext(transaction, { ...seal, mac: macOf(secret, previous.mac, seal) }),
    );
  }
}
