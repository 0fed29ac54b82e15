import { isDeepStrictEqual } from 'node:util';
import type { Actor } from '../../access/actor.ts';
import { changesBetween } from '../../actions/approval-basis.ts';
import { authorOf, type LogEntry } from '../../audit/log.ts';
import { commitBeforehand } from '../../changes/audited-writes.ts';
import { logEntryOfSet } from '../../changes/deed.ts';
import { recordOutcome } from '../../changes/outcomes.ts';
import { type Core, recordsFor } from '../../core.ts';
import { settleRequest } from '../../decisions/approval-notices.ts';
import { alreadyDecided, GRACE_MS, recordDecision, type Verdict } from '../../decisions/decision.ts';
import type { Change } from '../../definition/writes.ts';
import { CountersignError, hasCode, mayHaveHappened, toSafeError } from '../../errors.ts';
import {
  type Approval,
  isPendingAt,
  type Proposal,
  setApprovalRun,
  setProposedChanges,
} from '../../store/approvals.ts';
import { findUserIfActive } from '../../store/users.ts';
import { draftOf, readRows } from './proposal-basis.ts';
import { putAgain } from './put-again.ts';

type Proposed = Approval & { proposal: Proposal };

interface Ending {
  status: 'completed' | 'failed' | 'unknown';
  message: string;
  changes?: Change[];
}

class NotAsShown extends CountersignError {
  constructor() {
    super(
      'conflict',
      'The rows have changed since this was proposed, so nothing was written. Look at them again, and decide anew.',
    );
  }
}

/** The rows are compared while they are locked, and the decision is committed just before they are written. */
export async function writeProposal(
  core: Core,
  actor: Actor,
  approval: Proposed,
  verdict: Verdict,
): Promise<void> {
  const { proposal, basis } = approval;
  const records = recordsFor(core, actor.user);
  if (!(await findUserIfActive(core.store, approval.userId, approval.tokenId)))
    throw new CountersignError(
      'unprocessable',
      'Whoever proposed this has been disabled or disconnected, so it can only be rejected.',
    );
  if ((verdict.revision ?? 0) !== basis?.revision) throw new NotAsShown();

  let entryId: number | undefined;
  let ending: Ending;

  try {
    const applied = await records.apply(
      { writes: proposal.writes },
      {
        async before(inside) {
          if (changesBetween(basis.readings, await readRows(inside, proposal.writes)).length > 0)
            throw new NotAsShown();
        },
        async announce(changes) {
          if (!isDeepStrictEqual(changes, proposal.changes)) throw new NotAsShown();
          entryId ??= await announce(core, actor, approval, verdict);
        },
      },
    );
    if (applied.kind === 'stale') throw new NotAsShown();

    ending = { status: 'completed', message: '', changes: applied.changes };
  } catch (error) {
    if (entryId === undefined) {
      if (error instanceof NotAsShown) await askAgain(core, actor, approval);
      throw error;
    }

    ending = { status: mayHaveHappened(error) ? 'unknown' : 'failed', message: toSafeError(error).message };
  }

  await settle(core, actor, approval, entryId, ending);
}

function announce(core: Core, actor: Actor, approval: Proposed, verdict: Verdict): Promise<number> {
  return commitBeforehand(core, async (transaction) => {
    if (!(await isPendingAt(transaction, approval.id, verdict.revision ?? 0))) throw alreadyDecided();
    await recordDecision(core, transaction, actor, approval, verdict);

    const activityId = await core.activity.write(transaction, authorOf(actor), {
      ...logEntryOfSet(approval.proposal),
      status: 'pending',
      detail: `Proposed in request ${approval.id}.`,
    });
    const dueAt = core.now() + 2 * core.settings.limits.querySeconds * 1000 + GRACE_MS;
    await setApprovalRun(transaction, approval.id, { activityId, dueAt });

    return activityId;
  });
}

async function settle(
  core: Core,
  actor: Actor,
  approval: Proposed,
  outcomeOf: number | undefined,
  ending: Ending,
): Promise<void> {
  const { id, proposal } = approval;
  const { status, message, changes = proposal.changes } = ending;
  const outcome: LogEntry = {
    ...logEntryOfSet({ writes: proposal.writes, changes }),
    status,
    outcomeOf,
    detail: message || undefined,
    changes: isDeepStrictEqual(changes, proposal.changes) ? undefined : changes,
  };

  await recordOutcome(core, authorOf(actor), outcome, async (transaction) => {
    await settleRequest(core, transaction, approval, ['running', 'unknown'], { status, message });
    await setProposedChanges(transaction, id, changes);
  });
  core.signals.refreshPages();
}

/** Puts the request again, with today's rows. Where the writes no longer fit them, it can only be rejected. */
async function askAgain(core: Core, { user }: Actor, approval: Proposed): Promise<void> {
  const records = recordsFor(core, user);
  const draft = await draftOf(records, approval.proposal.writes).catch((error: unknown) => {
    if (!hasCode(error, 'not_found', 'invalid_input')) throw error;

    throw new CountersignError(
      'conflict',
      `The rows have changed since this was proposed, and it can no longer be written. ${error.message}`,
    );
  });

  await core.store.transaction((transaction) => putAgain(core, transaction, approval, draft, user.id));
}
