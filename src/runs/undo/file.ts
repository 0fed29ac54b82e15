import type { Actor } from '../../access/actor.ts';
import { type Core, type Parts, recordsFor } from '../../core.ts';
import { databaseOf } from '../../definition/catalog.ts';
import { logEntryOfSet } from '../../effects/change.ts';
import { CountersignError } from '../../errors.ts';
import { describeUndone, type UndoTerms } from '../../machine/undo.ts';
import type { Activity } from '../../store/activity.ts';
import { lock } from '../../store/migrate.ts';
import { listUndos, saveUndo, type Undo } from '../../store/undos.ts';
import { askToUndo } from '../requests/asking.ts';
import { makeRequest } from '../requests/make.ts';
import { refuseTooManyProposals } from '../requests/propose.ts';
import { approversOfRun } from './approvers.ts';
import { isWrite, notUndoneOf, valuesGone } from './past.ts';

function undoneAlready({ requestId, isOpen }: Undo): CountersignError {
  return new CountersignError(
    'conflict',
    isOpen
      ? `Request ${requestId} asks for this to be undone, and is still open.`
      : `This has been undone already, by request ${requestId}.`,
  );
}

/** A request is one change, so it takes back the writes to one database: the one that was written last. */
function byDatabase(
  { database }: Parts<'database'>,
  entries: Activity[],
): Record<'wanted' | 'later', Activity[]> {
  const homes = entries.map(({ changes }) => databaseOf(database.catalog(), changes?.[0]?.collection ?? ''));

  return {
    wanted: entries.filter((_, at) => homes[at] === homes.at(-1)),
    later: entries.filter((_, at) => homes[at] !== homes.at(-1)),
  };
}

function leftForLater({ id, label }: Activity): UndoTerms['notUndone'] {
  return [
    { activityId: id, label: `${label}, in another database: ask for the undo again once this one is done` },
  ];
}

/** Asks for those of the effects to be undone that have not been yet. Returns the id of the approval request. */
export async function fileUndo(
  core: Core,
  actor: Actor,
  { effects, runId, reason }: { effects: Activity[]; runId?: number; reason: string },
): Promise<number> {
  const written = effects.filter((entry) => isWrite(entry) && entry.changes?.length !== 0);
  const earlier = await listUndos(
    core.store,
    written.map(({ id }) => id),
  );
  const undoneIds = new Set(earlier.flatMap(({ entryId, isOpen }) => (isOpen ? [] : entryId)));
  const { wanted, later } = byDatabase(
    core,
    written.filter(({ id }) => !undoneIds.has(id)),
  );

  if (wanted.length === 0)
    throw earlier[0]
      ? undoneAlready(earlier[0])
      : new CountersignError(
          'unprocessable',
          'There is nothing to undo: this is not known to have written any row.',
        );
  if (wanted.some(({ changes }) => !changes)) throw valuesGone();

  const activityIds = wanted.map(({ id }) => id);
  const terms: UndoTerms = {
    activityIds,
    runId,
    approvers: runId === undefined ? [] : await approversOfRun(core, runId),
    conflicts: [],
    notUndone: effects
      .filter(({ id }) => !undoneIds.has(id))
      .flatMap((entry) => (later.includes(entry) ? leftForLater(entry) : notUndoneOf(entry))),
  };
  // One that others approve is written as its requester, for whom `propose` is then not enough.
  const records = recordsFor(core, actor.user, terms.approvers.length > 0 ? 'workflow' : 'undo');
  const asking = await askToUndo(core, records, terms);
  const { collectionName, recordIds = [] } = logEntryOfSet(asking.question.proposal);

  return makeRequest(core, actor, {
    header: { collectionName: collectionName ?? '', actionName: '', recordIds, reasoning: reason },
    asking,
    describe: (id) => ({
      action: 'requestUndo',
      label: `asked to undo ${describeUndone(terms)}, as request ${id}`,
    }),
    async alongside(transaction, ids) {
      await lock(transaction, 'undos');

      const other = (await listUndos(transaction, activityIds)).find(
        ({ requestId }) => requestId !== ids.requestId,
      );
      if (other) throw undoneAlready(other);

      await saveUndo(transaction, activityIds, ids);
      await refuseTooManyProposals(transaction, actor.user);
    },
  });
}
