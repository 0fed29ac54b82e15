import type { Parts } from '../core.ts';
import type { Change } from '../data/change-set.ts';
import type { FoundRecord, Records, Writer } from '../data/records.ts';
import type { Values } from '../definition/value.ts';
import { CountersignError, mayHaveHappened, toSafeError } from '../errors.ts';
import type { Delta } from '../machine/readings.ts';
import { type DirectCaller, directSource, errorOf } from './direct.ts';
import { type Edit, editEffect } from './edit.ts';
import type { Settlement } from './effect.ts';
import { passGate, type Unapproved } from './gate.ts';
import type { Journal, Settle } from './journal.ts';
import type { RuleParts } from './rules/judge.ts';

/** How often an edit starts over because a deadlock cost it its locks, and its rows changed meanwhile. */
const MAX_TRIES = 10;

export type EditParts = Journal & RuleParts & Parts<'secret'>;

export interface Editor extends Omit<DirectCaller, 'whenOver'> {
  /** Called once the changes are committed. */
  onWritten?(written: Edited): void;
  /** Called when it is not known whether they are. */
  onDoubt?(): void;
}

type Edited = { changes?: Change[]; deltas?: Delta[]; records?: FoundRecord[] };

export interface Edits {
  create(collection: string, values: Values): Promise<FoundRecord>;
  update(collection: string, id: string, values: Values): Promise<FoundRecord>;
  /** Returns how many rows were really removed, or marked as deleted by the database. */
  delete(collection: string, ids: string[]): Promise<number>;
  associate(collection: string, id: string, relation: string, targetId: string): Promise<void>;
  /** Returns how many links were really removed. */
  dissociate(collection: string, id: string, relation: string, targetIds: string[]): Promise<number>;
}

export function editsThrough(apply: (edit: Edit) => Promise<Edited>): Edits {
  const countOf = async (edit: Edit): Promise<number> =>
    (await apply(edit)).changes?.filter(({ causedBy }) => !causedBy).length ?? 0;

  async function recordOf(edit: Edit): Promise<FoundRecord> {
    const [record] = (await apply(edit)).records ?? [];
    if (!record) throw new TypeError('A write was not read back');

    return record;
  }

  return {
    create: (collection, values) => recordOf({ kind: 'create', collection, values }),
    update: (collection, id, values) => recordOf({ kind: 'update', collection, id, values }),
    delete: (collection, ids) => countOf({ kind: 'delete-existing', collection, ids }),
    async associate(collection, id, relation, targetId) {
      await apply({ kind: 'associate', collection, id, relation, targetId });
    },
    dissociate: (collection, id, relation, targetIds) =>
      countOf({ kind: 'dissociate', collection, id, relation, targetIds }),
  };
}

/** A rule wants people to approve an edit. A tool's caller gets a request for that, and an action's code this refusal. */
export class NeedsApproval extends CountersignError {
  constructor(
    readonly edit: Edit,
    readonly unapproved: Unapproved,
  ) {
    super(
      'refused_by_rule',
      `The rule "${unapproved.demand?.rule}" wants this write approved, and it has not been.`,
    );
  }
}

async function passEdit(parts: EditParts, caller: DirectCaller, writer: Writer, edit: Edit): Promise<Edited> {
  for (let tries = 1; ; tries++) {
    const outcome = await passGate(parts, directSource(parts, caller), editEffect(parts, writer, edit));

    if (outcome.kind === 'done') return outcome;
    if (outcome.kind === 'unapproved') throw new NeedsApproval(edit, outcome);
    if (outcome.kind !== 'stale' || tries === MAX_TRIES) throw errorOf(parts, outcome);
  }
}

/** Each edit commits alone. */
export function editsOf(parts: EditParts, editor: Editor): Edits {
  const whenOver: DirectCaller['whenOver'] = (outcome, settlement, settle) => {
    if (outcome.kind === 'done') editor.onWritten?.(outcome);
    if (outcome.kind === 'unknown') editor.onDoubt?.();

    return settle(settlement);
  };

  return editsThrough((edit) =>
    passEdit(parts, { ...editor, whenOver }, parts.database.writingAs(editor.grants), edit),
  );
}

/** The edits commit together, so their entries stay pending until then. */
export async function editTogether<Result>(
  parts: EditParts,
  editor: Editor,
  work: (records: Records, edits: Edits) => Promise<Result>,
): Promise<Result> {
  const made: { written: Edited; settlement: Settlement; settle: Settle }[] = [];
  const underWay: Promise<unknown>[] = [];
  let isCommitting = false;

  const whenOver: DirectCaller['whenOver'] = async (outcome, settlement, settle) => {
    if (outcome.kind === 'done') made.push({ written: outcome, settlement, settle });
    else await settle(settlement);
  };

  try {
    const result = await parts.database.writingAs(editor.grants).transaction(async (writer) => {
      const edits = editsThrough((edit) => {
        const passing = passEdit(parts, { ...editor, whenOver }, writer, edit);
        underWay.push(passing.catch(() => undefined));

        return passing;
      });
      const answer = await work(writer, edits).finally(() => Promise.all(underWay));
      editor.guard?.();
      isCommitting = true;

      return answer;
    });
    for (const { written } of made) editor.onWritten?.(written);
    await Promise.all(made.map(({ settlement, settle }) => settle(settlement)));

    return result;
  } catch (error) {
    const isInDoubt = isCommitting && made.length > 0 && mayHaveHappened(error);
    const detail = isCommitting ? toSafeError(error).message : 'Its transaction was rolled back.';
    if (isInDoubt) editor.onDoubt?.();

    await Promise.all(made.map(({ settle }) => settle({ status: isInDoubt ? 'unknown' : 'failed', detail })));
    throw error;
  }
}
