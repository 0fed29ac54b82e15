import { lock } from '../store/migrate.ts';
import { deleteEntriesUnder, listRawEntries, listSeals, type Seal } from '../store/seals.ts';
import { type ActivityLog, SYSTEM } from './log.ts';
import { authorshipTest } from './proof.ts';
import {
  anchorOf,
  digestsOf,
  ENTRIES_PER_SEAL,
  findAnchor,
  macOf,
  type SealedLog,
  sealNewEntries,
} from './seal.ts';

const SEALS_PER_BATCH = 500;
const ENTRIES_PER_BATCH = 2000;

type Pruning = SealedLog & { activity: ActivityLog; draining: AbortSignal };

/** The last of the next seals whose entries are all older than `cutoff`. Pruning must not bury a sign of tampering. */
async function lastExpiredSeal({ store, secret }: Pruning, cutoff: number): Promise<Seal | undefined> {
  const wasWrittenHere = await authorshipTest(store, secret);
  const anchor = await findAnchor({ store, secret });
  let last: Seal | undefined;
  let count = 0;

  for (const seal of await listSeals(store, anchor.position, SEALS_PER_BATCH)) {
    const previous = last ?? anchor;
    const entries = await listRawEntries(store, previous.lastId, seal.lastId, ENTRIES_PER_SEAL + 1);
    if (count >= ENTRIES_PER_BATCH || entries.some(({ createdAt }) => createdAt >= cutoff)) break;

    const isIntact =
      seal.mac === macOf(secret, previous.mac, seal) &&
      seal.digests === digestsOf(entries) &&
      entries.every(wasWrittenHere);
    if (!isIntact) {
      // Another replica may have pruned these in the meantime.
      if (last || (await findAnchor({ store, secret })).position !== anchor.position) break;
      throw new Error(`The activity log is not pruned past entry ${previous.lastId}. Run \`audit verify\`.`);
    }

    last = seal;
    count += entries.length;
  }

  return last;
}

/** Removes the oldest entries a seal at a time. The last such seal stays, signed, as the start of the chain. */
export async function pruneLog(parts: Pruning, cutoff: number): Promise<void> {
  const { store, secret, activity, draining } = parts;
  await sealNewEntries(parts);

  let seal = await lastExpiredSeal(parts, cutoff);

  while (seal) {
    const expired = seal;
    await store.transaction(async (transaction) => {
      await lock(transaction, 'prune-log');
      if (!(await deleteEntriesUnder(transaction, anchorOf(secret, expired)))) return;

      const label = `removed the entries up to number ${expired.lastId}, which had passed their retention`;
      await activity.write(transaction, SYSTEM, { action: 'pruneLog', label });
    });
    seal = draining.aborted ? undefined : await lastExpiredSeal(parts, cutoff);
  }
}
