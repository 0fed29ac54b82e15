import { randomUUID } from 'node:crypto';
import { type Actor, lastingTokenOf } from '../../access/actor.ts';
import { grantsOf } from '../../access/grants.ts';
import { changesBetween } from '../../actions/approval-basis.ts';
import { authorOf } from '../../audit/log.ts';
import { viaOf } from '../../changes/audited-writes.ts';
import { logEntryOfSet } from '../../changes/deed.ts';
import type { Core, Parts } from '../../core.ts';
import { quoted } from '../../data/choices.ts';
import type { Records } from '../../data/records.ts';
import { tellApprovers } from '../../decisions/approval-notices.ts';
import type { Write } from '../../definition/writes.ts';
import { CountersignError } from '../../errors.ts';
import { countPendingProposals, findApproval, insertApprovalIfNew } from '../../store/approvals.ts';
import { lock } from '../../store/migrate.ts';
import type { User } from '../../store/users.ts';
import { type DraftedWrite, writesOf } from './drafted-writes.ts';
import { draftOf } from './proposal-basis.ts';
import { putAgain } from './put-again.ts';

const MAX_PENDING = 200;

function recordsToPropose(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  writes: Write[],
): Records {
  const grants = grantsOf(core.settings, user, 'proposal', core.now());
  const records = core.database.as(grants);

  for (const { collection, kind } of writes) {
    // The proposal shows a row as it is, so it takes the right to read it.
    if (kind !== 'create' || !grants.can(collection, kind)) records.describe(collection);
    if (grants.can(collection, kind)) continue;

    throw new CountersignError(
      'forbidden',
      `Your role may not propose this: it has neither "propose" nor "${kind}" on ${quoted(collection)}.`,
    );
  }

  return records;
}

/** Returns the id of the approval request. The same proposal is made once while it is pending. */
export async function proposeChange(
  core: Core,
  actor: Actor,
  drafts: DraftedWrite[],
  reason: string,
): Promise<number> {
  const { user } = actor;
  const author = authorOf(actor);
  const given = writesOf(drafts);
  const draft = await draftOf(recordsToPropose(core, user, given), given);
  const { readings, ...proposal } = draft;
  const { collectionName, recordIds = [] } = logEntryOfSet(proposal);
  const request = {
    ...author,
    proposal,
    idempotencyKey: randomUUID(),
    userId: user.id,
    tokenId: lastingTokenOf(actor),
    collectionName: collectionName ?? '',
    actionName: '',
    recordIds,
    values: {},
    files: [],
    reasoning: reason,
    basis: { readings, revision: 0, toldUserIds: [] },
    createdAt: core.now(),
  };

  return core.store.transaction(async (transaction) => {
    await lock(transaction, `approvals:${user.id}`);

    const { id, isNew } = await insertApprovalIfNew(transaction, request);
    if (isNew) await tellApprovers(core, transaction, { ...request, id }, 'is waiting for approval', user.id);

    const earlier = isNew ? undefined : await findApproval(transaction, id);
    if (earlier?.basis && changesBetween(earlier.basis.readings, readings).length > 0)
      await putAgain(core, transaction, earlier, draft, user.id);
    if ((await countPendingProposals(transaction, user.id)) > MAX_PENDING) {
      throw new CountersignError(
        'conflict',
        `${MAX_PENDING} proposals of yours are waiting, which is the limit. Some must be decided first.`,
      );
    }
    await core.activity.write(transaction, author, {
      action: 'proposeChange',
      label: `proposed a change, as request ${id}${viaOf(author)}`,
      collectionName,
      recordIds,
      detail: reason,
    });
    transaction.afterCommit(() => core.signals.refreshPages());

    return id;
  });
}
