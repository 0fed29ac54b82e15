import { failedWith } from '../../db/driver.ts';
import { callBack, withSavepoints } from '../../db/savepoints.ts';
import type { Applied, ChangeSet, IndirectWrite, Write } from '../change-set.ts';
import type { Hooks } from '../records.ts';
import { insideWrite } from '../transactions.ts';
import type { Viewer } from '../viewer.ts';
import { type CheckedWrite, type Creation, checkWrite, refuseTooManyWrites } from './check.ts';
import { countingOtherRows } from './consequences.ts';
import { execute } from './execute.ts';
import { isAsForeseen } from './foresee.ts';
import { hiddenValuesOf, hiddenValuesOfCreated } from './hidden-values.ts';
import { resolveIndirect } from './indirect.ts';
import { isStale } from './locate.ts';
import { planWrites } from './plan.ts';
import { readBack } from './read-back.ts';
import { insertReceipt, keepNewIds, ReceiptExists } from './receipts.ts';
import { replay } from './replay.ts';
import { writeInOneStatement } from './single-statement.ts';
import { type Attempt, explainViolation } from './violations.ts';

export interface Application {
  set: ChangeSet<Write | IndirectWrite>;
  hooks: Hooks;
  /** Lends a hook the records as seen from inside the transaction. */
  lend(viewer: Viewer, hook: NonNullable<Hooks['before']>): Promise<void>;
}

/** Thrown to roll the transaction back, receipt included. */
class Stale extends Error {}

/** The receipt comes before every check: a set that has been written is reported so, whatever has changed since. */
export async function applySet(viewer: Viewer, application: Application): Promise<Applied> {
  const { set, hooks } = application;
  const { driver } = viewer;
  const hasHooks = Object.values(hooks).some(Boolean);
  refuseTooManyWrites(set.writes.length);

  const written = hasHooks ? undefined : await writeInOneStatement(viewer, set);
  if (written) return written;

  const attempts: Attempt[] = [];
  let isAllSent = false;

  try {
    return await driver.transaction(
      (transaction) =>
        withSavepoints(driver, transaction, async (enclosed) => {
          attempts.length = 0;
          isAllSent = false;

          const inside = insideWrite(viewer, enclosed);
          const applied = await write(inside, application, (attempt) => attempts.push(attempt));
          isAllSent = true;
          if (viewer.isRehearsal) await checkDeferredConstraints(inside);

          return applied;
        }),
      { sharesCommit: !hasHooks, turns: set.queries },
    );
  } catch (error) {
    if (error instanceof Stale) return { kind: 'stale' };
    if (error instanceof ReceiptExists) return replay(viewer, set);
    if (!failedWith(error, 'unique', 'foreign-key', 'not-null', 'check', 'bad-value')) throw error;

    // A deferred constraint fails at the commit, and may be any write's.
    const suspects = isAllSent ? attempts : attempts.slice(-1);
    throw await explainViolation(viewer, error, suspects, set.writes.length);
  }
}

async function write(
  viewer: Viewer,
  { set, hooks: { before, locked, announce, keep, after }, lend }: Application,
  onAttempt: (attempt: Attempt) => void,
): Promise<Applied> {
  await insertReceipt(viewer, set);
  if (before) await lend(viewer, before);

  const plan = await planWrites(viewer, await checkAll(viewer, set), { locks: true });
  if (plan.writes.some(isStale) || (set.foreseen && !isAsForeseen(set.foreseen, plan.changes)))
    throw new Stale();
  if (locked) await lend(viewer, locked);
  if (announce) await callBack(() => announce(plan.changes));

  const { result: executed, otherRows } = await countingOtherRows(viewer, plan, () =>
    execute(viewer, plan.writes, onAttempt),
  );
  const result = await readBack(viewer, plan, executed, { readsWhole: !set.foreseen, otherRows });
  if (keep && !viewer.isRehearsal) {
    const hidden = [...hiddenValuesOf(plan), ...(await hiddenValuesOfCreated(viewer, executed))];
    if (hidden.length > 0) await callBack(() => keep(hidden));
  }
  await keepNewIds(viewer, set, [...executed.newIds.values()]);
  if (after) await lend(viewer, after);

  return { kind: 'written', isReplay: false, ...result };
}

async function checkAll(viewer: Viewer, { writes, hidden }: Application['set']): Promise<CheckedWrite[]> {
  const named = new Map<string, Creation>();
  const checked: CheckedWrite[] = [];

  for (const write of writes) {
    if (isDirect(write)) checked.push(checkWrite(viewer, write, named, hidden?.get(write)));
    else checked.push(...(await resolveIndirect(viewer, write)));
  }
  refuseTooManyWrites(checked.length);

  return checked;
}

function isDirect(write: Write | IndirectWrite): write is Write {
  return write.kind === 'create' || write.kind === 'update' || write.kind === 'delete';
}

/** A rehearsal never reaches the commit that would check them. */
async function checkDeferredConstraints({ driver }: Viewer): Promise<void> {
  for (const statement of driver.dialect.deferredChecks) await driver.scan(statement);
}
