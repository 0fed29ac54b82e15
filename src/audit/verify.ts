import { digestOfChanges } from '../store/activity.ts';
import { findLastSeal, listSeals, type Seal } from '../store/seals.ts';
import { everyFiledEntry, type FiledEntry } from './entries.ts';
import { idsErasedBy } from './erase.ts';
import { authorshipTest } from './proof.ts';
import { digestOf, findAnchor, macOf, type SealedLog } from './seal.ts';

export interface SealCheck {
  /** What is wrong with the first bad entry, if there is one. */
  problem?: string;
  entryId?: number;
  /** The bad entries, up to a thousand. An outcome is shown as part of the entry that announced it, so that is named too. */
  entryIds?: number[];
  verifiedEntries: number;
  unsealedEntries: number;
  /** The last entry that retention has removed, if it has removed any. */
  prunedUntil?: number;
  /** Kept somewhere else, this later shows that the log was not cut off before this point. */
  checkpoint: string | null;
}

type Anchor = Omit<Seal, 'digests'>;

const SEALS_PER_BATCH = 50;

const MAX_NAMED = 1000;

/** All that is wrong with a log, so that one bad entry hides no other. */
class Findings {
  readonly #ids = new Set<number>();
  #first: Pick<SealCheck, 'problem' | 'entryId'> | undefined;

  add(problem: string, entry?: { id: number; outcomeOf?: number | null }): void {
    this.#first ??= { problem, entryId: entry?.id };
    if (entry && this.#ids.size < MAX_NAMED) this.#ids.add(entry.id).add(entry.outcomeOf ?? entry.id);
  }

  get verdict(): Pick<SealCheck, 'problem' | 'entryId' | 'entryIds'> {
    return this.#first ? { ...this.#first, entryIds: [...this.#ids].sort((one, other) => one - other) } : {};
  }
}

const checkpointOf = ({ position, mac }: Pick<Seal, 'position' | 'mac'>): string => `${position}:${mac}`;

/** The id and digest of each sealed entry. Under a seal that is not authentic, an entry has only its own proof. */
async function* sealedDigests(
  { store, secret }: SealedLog,
  anchor: Anchor,
  lastPosition: number,
  { findings, onSeal }: { findings: Findings; onSeal(seal: Seal): void },
): AsyncGenerator<{ id: number; digest: string; afterId: number }, undefined> {
  let previous = anchor;

  while (previous.position < lastPosition) {
    const seals = await listSeals(
      store,
      previous.position,
      Math.min(SEALS_PER_BATCH, lastPosition - previous.position),
    );
    if (seals.length === 0) return void findings.add('Seals were removed while the log was being verified.');

    for (const seal of seals) {
      const afterId = previous.lastId;

      if (seal.mac === macOf(secret, previous.mac, seal)) {
        onSeal(seal);
        for (const [id, digest] of JSON.parse(seal.digests) as [number, string][])
          yield { id, digest, afterId };
      } else {
        const problem = `The seal from entry ${afterId + 1} on was altered or removed, or was made with another secret key.`;
        findings.add(problem, { id: afterId + 1 });
      }
      previous = seal;
    }
  }
}

function flawOf(entry: FiledEntry, digest: string | undefined, isGenuine: boolean): string | undefined {
  const { id, changes, salt, changesDigest } = entry;

  if (digest !== undefined && digestOf(entry) !== digest)
    return `Entry ${id} was edited, or swapped with another.`;
  if (changes !== null && digestOfChanges(salt ?? '', changes) !== changesDigest)
    return `The before and after values of entry ${id} were edited.`;
  if (!isGenuine) return `Entry ${id} was not written by Countersign.`;

  return entry.isFiled ? undefined : `Entry ${id} was removed from a record's history.`;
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
  const findings = new Findings();
  const withoutValues = new Map<number, number | null>();
  const wasWrittenHere = await authorshipTest(log.store, log.secret);
  // A checkpoint whose seal retention has removed has nothing left to vouch for.
  let isCheckpointFound =
    checkpoint === undefined ||
    checkpoint === checkpointOf(anchor) ||
    Number.parseInt(checkpoint, 10) < anchor.position;

  const digests = sealedDigests(log, anchor, last?.position ?? 0, {
    findings,
    onSeal(seal) {
      isCheckpointFound ||= checkpointOf(seal) === checkpoint;
    },
  });
  let { value: sealed } = await digests.next();

  async function missBefore(id: number): Promise<void> {
    for (; sealed && sealed.id < id; { value: sealed } = await digests.next())
      findings.add(`Entry ${sealed.id} was removed or moved.`, sealed);
  }

  for await (const entry of everyFiledEntry(log.store)) {
    await missBefore(entry.id);

    const digest = sealed?.id === entry.id ? sealed.digest : undefined;
    const isInserted =
      sealed !== undefined &&
      digest === undefined &&
      (entry.id > sealed.afterId || entry.id <= anchor.lastId);
    const flaw = flawOf(entry, digest, wasWrittenHere(entry));

    if (isInserted) findings.add(`Entry ${entry.id} was inserted or moved there.`, entry);
    else if (flaw) findings.add(flaw, entry);
    else {
      verdict[digest === undefined ? 'unsealedEntries' : 'verifiedEntries'] += 1;
      for (const erased of idsErasedBy(entry)) withoutValues.delete(erased);
    }

    if (digest === undefined) continue;
    if (entry.changesDigest !== null && entry.changes === null) withoutValues.set(entry.id, entry.outcomeOf);
    ({ value: sealed } = await digests.next());
  }
  await missBefore(Number.POSITIVE_INFINITY);

  for (const [id, outcomeOf] of withoutValues)
    findings.add(`The before and after values of entry ${id} were removed.`, { id, outcomeOf });
  if (!isCheckpointFound)
    findings.add('The log does not hold this checkpoint: its tail was cut off or rewritten.');

  return { ...verdict, ...findings.verdict };
}
