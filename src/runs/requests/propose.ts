import type { Actor } from '../../access/actor.ts';
import { grantsOf } from '../../access/grants.ts';
import { authorOf } from '../../audit/log.ts';
import { type Core, type Parts, recordsFor, recordsShownTo } from '../../core.ts';
import { quoted } from '../../data/choices.ts';
import type { Records } from '../../data/records.ts';
import type { Write } from '../../definition/writes.ts';
import { logEntryOfSet } from '../../effects/change.ts';
import { viaOf } from '../../effects/direct.ts';
import type { NeedsApproval } from '../../effects/edits.ts';
import { judge, refusesAnybody } from '../../effects/rules/judge.ts';
import { CountersignError } from '../../errors.ts';
import type { ChangeIntent } from '../../machine/intent.ts';
import type { Demand } from '../../machine/question.ts';
import { countOpenProposals } from '../../store/approvals.ts';
import type { Sql } from '../../store/sql.ts';
import type { User } from '../../store/users.ts';
import { type Asking, askToWrite, underRule } from './asking.ts';
import { type DraftedWrite, writesOf } from './drafted-writes.ts';
import { makeRequest } from './make.ts';
import { withRowsSelected } from './selected-writes.ts';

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
  const drafted = writesOf(drafts);
  const records = recordsToPropose(core, actor.user, drafted);
  // Which rows match tells of their values, so the caller's masks are on.
  const { writes, selections } = await withRowsSelected(recordsShownTo(core, actor), drafted);
  const asking = await askToWrite(records, writes, selections);
  await judge(core, { user: actor.user, author: authorOf(actor) }, asking.question.proposal, refusesAnybody);

  return requestChange(core, actor, asking, reason);
}

function writesOfEdit({ edit, unapproved: { deed } }: NeedsApproval): Write[] {
  if (edit.kind === 'create' || edit.kind === 'update') return [edit];

  const changes = 'changes' in deed ? deed.changes.filter(({ causedBy }) => !causedBy) : [];

  return changes.map(({ collection, recordId: id = '', before, after: values }): Write => {
    if (!values) return { kind: 'delete', collection, id };

    return before ? { kind: 'update', collection, id, values } : { kind: 'create', collection, values };
  });
}

/** Makes a request of a direct write that a rule wants approved, and returns its id. */
export async function requestEdit(core: Core, actor: Actor, needed: NeedsApproval): Promise<number> {
  const { demand } = needed.unapproved;
  const asking = await askToWrite(recordsFor(core, actor.user), writesOfEdit(needed));

  return requestChange(core, actor, asking, null, demand);
}

function requestChange(
  core: Core,
  actor: Actor,
  asking: Asking<ChangeIntent>,
  reasoning: string | null,
  demand?: Demand,
): Promise<number> {
  const { collectionName, recordIds = [] } = logEntryOfSet(asking.question.proposal);
  const what = demand
    ? `asked for a change that the rule "${demand.rule}" wants approved`
    : 'proposed a change';

  return makeRequest(core, actor, {
    header: { collectionName: collectionName ?? '', actionName: '', recordIds, reasoning },
    asking: demand ? underRule(asking, demand) : asking,
    inputs: demand && { values: { isDirect: true } },
    describe: (id) => ({ action: 'proposeChange', label: `${what}, as request ${id}${viaOf(actor)}` }),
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
