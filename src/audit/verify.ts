import { digestOfChanges } from '../store/activity.ts';
import { findMark } from '../store/marks.ts';
import { findLastSeal, listSeals, type RawEntryWithValues, type Seal } from '../store/seals.ts';
import { everyEntry } from './entries.ts';
import { idsErasedBy } from './erase.ts';
import { authorshipTest } from './proof.ts';
import { digestOf, findAnchor, macOf, type SealedLog } from './seal.ts';

export interface SealCheck {
  /** What is wrong with the first bad entry, if there is one. */
  problem?: string;
  entryId?: number;
  verifiedEntries: number;
  unsealedEntries: number;
  /** The last entry that retention has removed, if it has removed any. */
  prunedUntil?: number;
  /** Kept somewhere else, this later shows that the log was not cut off before this point. */
  checkpoint: string | null;
}

type Anchor = Omit<Seal, 'digests'>;

const SEALS_PER_BATCH = 50;

class Tampering extends Error {
  constructor(
    message: string,
    readonly entryId?: number,
  ) {
    super(message);
  }
}

const checkpointOf = ({ position, mac }: Pick<Seal, 'position' | 'mac'>): string => `${position}:${mac}`;

async function* authenticSeals(
  { store, secret }: SealedLog,
  anchor: Anchor,
  lastPosition: number,
): AsyncGenerator<Seal> {
  let previous = anchor;

  while (previous.position < lastPosition) {
    const seals = await listSeals(
      store,
      previous.position,
      Math.min(SEALS_PER_BATCH, lastPosition - previous.position),
    );
    if (seals.length === 0) throw new Tampering('Seals were removed while the log was being verified.');

    for (const seal of seals) {
      if (seal.mac !== macOf(secret, previous.mac, seal)) {
        const from = previous.lastId + 1;
        throw new Tampering(
          `The seal from entry ${from} on was altered or removed, or was made with another secret key.`,
          from,
        );
      }
      yield seal;
      previous = seal;
    }
  }
}

function assertAsSealed(entry: RawEntryWithValues | undefined, id: number, digest: string): asserts entry {
  if (!entry || entry.id > id) throw new Tampering(`Entry ${id} was removed or moved.`, id);
  if (entry.id < id) throw new Tampering(`Entry ${entry.id} was inserted or moved there.`, entry.id);
  if (digestOf(entry) !== digest) throw new Tampering(`Entry ${id} was edited, or swapped with another.`, id);

  if (entry.changes !== null && digestOfChanges(entry.salt ?? '', entry.changes) !== entry.changesDigest) {
    throw new Tampering(`The before and after values of entry ${id} were edited.`, id);
  }
}

export async function verifyLog(log: SealedLog, checkpoint?: string): Promise<SealCheck> {
  const anchor = await findAnchor(log);
  const verdict = await verifyFrom(log, anchor, checkpoint);
  const wasPrunedMeanwhile =
    verdict.problem !== undefined && (await findAnchor(log)).position > anchor.position;

  return wasPrunedMeanwhile ? verifyLog(log, checkpoint) : verdict;
}

async function verifyFrom(log: SealedLog, anchor: Anchor, checkpoint?: string): Promise<SealCheck> {
  // Read before the entries are, so that every entry under this seal is there to be read.
  const last = await findLastSeal(log.store);
  const verdict: SealCheck = {
    verifiedEntries: 0,
    unsealedEntries: 0,
    checkpoint: last ? checkpointOf(last) : null,
    ...(anchor.position > 0 && { prunedUntil: anchor.lastId }),
  };
  const entries = everyEntry(log.store);
  const withoutValues = new Set<number>();
  const wasWrittenHere = authorshipTest(log.secret, (await findMark(log.store, 'unproven-until')) ?? 0);
  // A checkpoint whose seal retention has removed has nothing left to vouch for.
  let isCheckpointFound =
    checkpoint === undefined ||
    checkpoint === checkpointOf(anchor) ||
    Number.parseInt(checkpoint, 10) < anchor.position;

  function assertGenuine(entry: RawEntryWithValues): void {
    if (!wasWrittenHere(entry))
      throw new Tampering(`Entry ${entry.id} was not written by Countersign.`, entry.id);
  }

  try {
    for await (const seal of authenticSeals(log, anchor, last?.position ?? 0)) {
      isCheckpointFound ||= checkpointOf(seal) === checkpoint;

      for (const [id, digest] of JSON.parse(seal.digests) as [number, string][]) {
        const { value: entry } = await entries.next();
        assertAsSealed(entry, id, digest);
        assertGenuine(entry);

        if (entry.changesDigest !== null && entry.changes === null) withoutValues.add(id);
        for (const erased of idsErasedBy(entry)) withoutValues.delete(erased);
        verdict.verifiedEntries += 1;
      }
    }

    for await (const entry of entries) {
      assertGenuine(entry);
      for (const erased of idsErasedBy(entry)) withoutValues.delete(erased);
      verdict.unsealedEntries += 1;
    }

    const [stripped] = withoutValues;
    if (stripped !== undefined)
      throw new Tampering(`The before and after values of entry ${stripped} were removed.`, stripped);
    if (!isCheckpointFound)
      throw new Tampering('The log does not hold this checkpoint: its tail was cut off or rewritten.');

    return verdict;
  } catch (error) {
    if (!(error instanceof Tampering)) throw error;

    return { ...verdict, problem: error.message, entryId: error.entryId };
  }
}
