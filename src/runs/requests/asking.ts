import { type ActionCall, openCall } from '../../actions/call.ts';
import { quotesOf } from '../../actions/handed-values.ts';
import { checkForm, completeValues } from '../../actions/values.ts';
import type { Core, Parts } from '../../core.ts';
import { inReadableBatches } from '../../data/batches.ts';
import type { Records } from '../../data/records.ts';
import { pick } from '../../data/write/forecast.ts';
import { isAsForeseen } from '../../data/write/foresee.ts';
import type { Values } from '../../definition/value.ts';
import type { Selection } from '../../definition/writes.ts';
import { recordsAlong, type Write } from '../../definition/writes.ts';
import { CountersignError } from '../../errors.ts';
import { isCreationTime } from '../../machine/identity.ts';
import type { ChangeIntent, Intent } from '../../machine/intent.ts';
import type { Demand, Question } from '../../machine/question.ts';
import { VALUES_CHANGED } from '../../machine/question.ts';
import type { Reading, RecordRef } from '../../machine/readings.ts';
import { changesBetween, distinct, readingsOf, rowKeyOf } from '../../machine/readings.ts';
import { type UndoTerms, undoIn } from '../../machine/undo.ts';
import type { ApprovalRequest } from '../../store/approvals.ts';
import { listReplacedRecords } from '../../store/replaced-records.ts';
import type { User } from '../../store/users.ts';
import { dataOfRequest, entryOfRequest, isDirect } from '../../tasks/request.ts';
import { changedAlong, changesOf } from '../changed-along.ts';
import { keeping, move, type OpenRun } from '../open-run.ts';
import { type Planner, planUndo } from '../undo/plan.ts';
import { proposersGrants, selectedAgain } from './selected-writes.ts';

export type OpenRequest = OpenRun & ApprovalRequest;

/** What a request puts to its approvers. They decide on whole rows, and not only on the fields that change. */
export interface Asking<Proposal extends Intent = Intent> {
  question: Question & { proposal: Proposal };
  sources: RecordRef[];
  shown: Reading[];
}

function askingOf<Proposal extends Intent>(
  proposal: Proposal,
  rows: (RecordRef & { values: Values })[],
): Asking<Proposal> {
  return {
    question: { kind: 'approval', title: 'Approval request', proposal },
    sources: rows.map(({ collection, id }) => ({ collection, id })),
    shown: rows.flatMap((row) => distinct(readingsOf(row, row.values))),
  };
}

/** What the writes would do to today's rows. They come back with canonical ids and values. */
export async function askToWrite(
  records: Records,
  given: Write[],
  selections?: Selection[],
): Promise<Asking<ChangeIntent>> {
  const { changes, writes: pinned } = await records.foresee(given);
  const writes = pinned.map((write) => (write.kind === 'create' ? write : { ...write, expected: undefined }));
  const existing = changes.flatMap(({ collection, recordId: id, before, causedBy }) =>
    before && !causedBy && id !== undefined ? [{ collection, id }] : [],
  );
  const along = recordsAlong(changes);
  // The proposal shows the rows that go along too, so it takes the right to read them.
  for (const collection of new Set(along.map((record) => record.collection))) records.describe(collection);

  return {
    ...askingOf<ChangeIntent>({ type: 'change', writes, changes, selections, result: { values: {} } }, []),
    sources: [...existing, ...along],
    shown: await readWholeRows(records, existing),
  };
}

/** What it takes today to undo the entries. Its writes keep what they expect, so that none overwrites an edit. */
export async function askToUndo(
  core: Planner,
  records: Records,
  terms: UndoTerms,
): Promise<Asking<ChangeIntent>> {
  const { writes: planned, conflicts } = await planUndo(core, terms);
  if (planned.length === 0)
    throw new CountersignError(
      'conflict',
      'There is nothing left to undo: all that this wrote has been changed since.',
    );

  const { question, sources, shown } = await askToWrite(records, planned);
  const writes = question.proposal.writes.map((write, index) => {
    const own = planned[index] ?? write;
    // A row returns with the fields that this role does not see, and is deleted without a look at them.
    if (write.kind === 'create' || own.kind === 'create') return own;

    const { expected = {} } = own;
    const seen = records.describe(write.collection).fields.map(({ name }) => name);

    return {
      ...write,
      ...(own.kind === 'delete' && { hiddenAt: own.hiddenAt }),
      expected: pick(
        expected,
        seen.filter((name) => Object.hasOwn(expected, name)),
      ),
    };
  });
  const returning = question.proposal.changes.flatMap(({ collection, recordId: id, before, causedBy }) =>
    before || causedBy || id === undefined ? [] : { collection, id },
  );

  return {
    question: { ...question, proposal: { ...question.proposal, writes }, undo: { ...terms, conflicts } },
    sources: [...sources, ...returning],
    shown,
  };
}

async function readWholeRows(records: Records, rows: RecordRef[]): Promise<Reading[]> {
  const shown: Reading[][] = [];

  for (const collection of new Set(rows.map((row) => row.collection))) {
    const ids = rows.filter((row) => row.collection === collection).map(({ id }) => id);

    for await (const found of inReadableBatches(records, collection, ids)) {
      for (const { id, values } of found) shown.push(distinct(readingsOf({ collection, id }, values)));
    }
  }

  return shown.flat();
}

export function askToRun({ settings }: Parts<'settings'>, call: ActionCall, values: Values): Asking {
  const { action, records } = call;
  const result = { values: {}, ...quotesOf(settings, call, values) };

  return askingOf(
    { type: 'call', name: action.name, values, idempotent: false, result },
    records.map((record) => ({ collection: action.collection, ...record })),
  );
}

/** The same question, for the people whom a rule names. */
export function underRule(asking: Asking, { rule, quorum }: Demand): Asking {
  return { ...asking, question: { ...asking.question, kind: 'confirm', rule, quorum } };
}

/** The same request on today's rows. Throws if this user could not make its writes, or run its action, any more. */
export async function askAfresh(
  core: Core,
  { user, records }: { user: User; records: Records },
  { run, data }: ApprovalRequest,
): Promise<Asking> {
  const proposal = Object.values(data.steps).findLast(({ question }) => question)?.question?.proposal;
  if (!proposal) throw new TypeError('An open request has its proposal');

  const undo = undoIn(data);
  if (undo) return askToUndo(core, records, undo);
  if (proposal.type === 'change') {
    const { writes, selections } = proposal.selections
      ? await selectedAgain(core.database.as(await proposersGrants(core, run)), proposal)
      : proposal;

    return askToWrite(records, writes, selections);
  }

  const call = await openCall(core, user, 'direct', run.request);
  const checked = await checkForm(core, call, proposal.values, { userIds: [], runId: run.id });

  return askToRun(core, call, completeValues(checked, proposal.values));
}

/** A pending request as its next revision, if its rows are no longer as it shows them. `finderId` saw that first. */
export function putAgainIfChanged(
  { now }: Parts<'now'>,
  open: OpenRequest,
  today: Asking,
  finderId: number,
): OpenRun | undefined {
  const { shown = [], question } = dataOfRequest(open);
  const [foreseen, found] = [question?.proposal, today.question.proposal];
  const changed = [...changesBetween(shown, today.shown), ...changedAlong(foreseen, found)];
  // An undo's writes follow from today's rows, and from rows that it does not show.
  const isSame = !question?.undo || JSON.stringify(foreseen) === JSON.stringify(found);
  if (isSame && changed.length === 0 && isAsForeseen(changesOf(foreseen), changesOf(found))) return undefined;

  const revised = move(open, { type: 'went-stale', askAgain: true }, now());
  const asked = move(revised, { type: 'asked', reason: VALUES_CHANGED }, now());

  const { rule, quorum } = question ?? {};

  return keeping(asked, entryOfRequest(asked.run).stepIndex, {
    ...(isDirect(open) && rule && quorum ? underRule(today, { rule, quorum }) : today),
    changed,
    toldUserIds: [finderId],
  });
}

/** Whether a row that the request was filed on has given way to another, by the log or by its time of creation. */
export async function isAboutEarlierRows(
  { store }: Parts<'store'>,
  open: OpenRequest,
  today: Asking,
): Promise<boolean> {
  const { run, data } = open;
  const { shown: first = [] } = Object.values(data.steps).find(({ question }) => question) ?? {};
  const present = new Set(today.shown.map(rowKeyOf));
  const shown = first.filter((reading) => present.has(rowKeyOf(reading)));
  const births = shown.filter(({ field, value }) => isCreationTime(field) && value !== null);
  if (changesBetween(births, today.shown).length > 0) return true;

  const rows = [...new Map(shown.map((reading) => [rowKeyOf(reading), reading])).values()];

  return (await listReplacedRecords(store, rows, run.createdAt, run.id)).length > 0;
}
