import type { Actor } from '../../access/actor.ts';
import { grantsOf } from '../../access/grants.ts';
import type { Core, Parts } from '../../core.ts';
import { quoted } from '../../data/choices.ts';
import type { Records } from '../../data/records.ts';
import type { Write } from '../../definition/writes.ts';
import { logEntryOfSet } from '../../effects/change.ts';
import { viaOf } from '../../effects/direct.ts';
import { CountersignError } from '../../errors.ts';
import { countOpenProposals } from '../../store/approvals.ts';
import type { Sql } from '../../store/sql.ts';
import type { User } from '../../store/users.ts';
import { askToWrite } from './asking.ts';
import { type DraftedWrite, writesOf } from './drafted-writes.ts';
import { makeRequest } from './make.ts';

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

/** Returns the id of the approval request. */
export async function proposeChange(
  core: Core,
  actor: Actor,
  drafts: DraftedWrite[],
  reason: string,
): Promise<number> {
  const writes = writesOf(drafts);
  const asking = await askToWrite(recordsToPropose(core, actor.user, writes), writes);
  const { collectionName, recordIds = [] } = logEntryOfSet(asking.question.proposal);

  return makeRequest(core, actor, {
    header: { collectionName: collectionName ?? '', actionName: '', recordIds, reasoning: reason },
    asking,
    describe: (id) => ({
      action: 'proposeChange',
      label: `proposed a change, as request ${id}${viaOf(actor)}`,
    }),
    alongside: (transaction) => refuseTooManyProposals(transaction, actor.user),
  });
}

export async function refuseTooManyProposals(sql: Sql, user: User): Promise<void> {
  if ((await countOpenProposals(sql, user.id)) <= MAX_PENDING) return;

  throw new CountersignError(
    'conflict',
    `${MAX_PENDING} proposals of yours are waiting, which is the limit. Some must be decided first.`,
  );
}
