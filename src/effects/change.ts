import type { LogEntry } from '../audit/log.ts';
import type { Parts } from '../core.ts';
import type { Applied, Change, Foreseen } from '../data/change-set.ts';
import type { Grants, Hooks } from '../data/records.ts';
import { counted } from '../definition/counts.ts';
import { type ErrorCode, hasCode, mayHaveHappened } from '../errors.ts';
import type { ChangeIntent } from '../machine/intent.ts';
import type { Delta } from '../machine/readings.ts';
import type { Basis, Effect, Observation, Recheck } from './effect.ts';
import { retryDuringOutage } from './outages.ts';
import { BasisChanged, notHappened, type Outcome } from './outcome.ts';
import { assertSameRowsMatch } from './selections.ts';
import {
  hiddenValuesFor,
  isTurnover,
  type Keeper,
  keepingHiddenValues,
  withUndoNotes,
} from './undo-notes.ts';

const REFUSALS_OF_THE_ROWS: ErrorCode[] = ['constraint_violation', 'not_found', 'unprocessable'];

/** A change set's entry in the log. */
export function logEntryOfSet({ writes, changes }: Foreseen): LogEntry {
  const [first, ...others] = changes;
  const collectionName = first?.collection;
  const recordIds = changes.flatMap(({ collection, recordId }) =>
    collection === collectionName ? (recordId ?? []) : [],
  );
  const subject = { collectionName, recordIds, changes };

  return others.length === 0 && writes[0]?.kind === 'update'
    ? { ...subject, action: 'update', label: `updated ${Object.keys(first?.after ?? {}).join(', ')}` }
    : {
        ...subject,
        action: 'change',
        label: `changed ${counted(changes.length, 'record')}`,
      };
}

/** Throws what leaves it open whether the rows were written. */
export async function outcomeOfWrite(
  announced: Change[],
  write: () => Promise<Applied>,
  deltas: () => Delta[],
  noted: (changes: Change[]) => Change[],
): Promise<Outcome> {
  try {
    const applied = await write();
    if (applied.kind === 'stale') return applied;

    const { isReplay, created, records } = applied;
    // A replay knows the keys of its rows. Their values are those that were announced.
    const changes = isReplay
      ? announced.map((change, index) => ({ ...change, ...applied.changes[index] }))
      : applied.changes;
    const softCount = changes.filter(({ isSoftDelete }) => isSoftDelete).length;
    const detail =
      softCount > 0 ? `The database kept ${softCount} of them, and marked them as deleted.` : undefined;

    return {
      kind: 'done',
      changes: noted(changes),
      deltas: isReplay ? [] : deltas(),
      created,
      records,
      detail,
    };
  } catch (error) {
    if (!(error instanceof BasisChanged) && mayHaveHappened(error)) throw error;

    const outcome = notHappened(error);

    return outcome.kind === 'stale'
      ? outcome
      : { ...outcome, coversEarlierTries: hasCode(error, ...REFUSALS_OF_THE_ROWS) };
  }
}

/** A change set whose rows were foreseen when a step or a proposal decided on it. Its `where` finds rows as `selector`, by default the writer. */
export function changeEffect(
  parts: Keeper & Parts<'database'>,
  intent: ChangeIntent,
  selector?: Grants,
): Effect {
  const { database } = parts;
  const { selections } = intent;
  const locked: Hooks['locked'] =
    selections &&
    ((records, impersonate) => assertSameRowsMatch(selector ? impersonate(selector) : records, intent));

  return async ({ grants, key, basis }) => {
    const receipt = intent.hasReceipt ? key : undefined;
    const hidden = await hiddenValuesFor(parts, intent.writes);
    const keep = intent.changes.some(isTurnover) ? keepingHiddenValues(parts, key) : undefined;
    const noted = (changes: Change[]): Change[] => withUndoNotes(changes, key, intent.writes);
    const { hooks, deltas } = observing((records) => basis.check(records));

    function write(recheck?: Recheck): Promise<Applied> {
      const writer = database.writingAs(grants);
      const folded = recheck || selections ? undefined : basis.foldInto?.(intent.writes);
      if (folded) return writer.apply({ writes: [folded], receipt, foreseen: intent.changes });

      const queries = [
        ...new Set([...(basis.queried ?? []), ...(selections ?? []).map(({ collection }) => collection)]),
      ];

      return writer.apply(
        { writes: intent.writes, foreseen: intent.changes, receipt, queries, hidden },
        {
          ...hooks,
          keep,
          locked,
          async before(records, impersonate) {
            await hooks.before?.(records, impersonate);
            await recheck?.(impersonate);
          },
        },
      );
    }

    const isHarmlessOutage = (error: unknown): boolean =>
      hasCode(error, 'unavailable') && !mayHaveHappened(error);

    return {
      logEntry: logEntryOfSet({ writes: intent.writes, changes: noted(intent.changes) }),
      deed: { changes: intent.changes },
      receipt,
      isRepeatable: receipt !== undefined,
      perform: (recheck) =>
        outcomeOfWrite(
          intent.changes,
          () => retryDuringOutage(() => write(recheck), isHarmlessOutage),
          deltas,
          noted,
        ),
    };
  };
}

/** The hooks by which a write shows `begin` the rows before and after. `deltas` then says what it has done to them. */
export function observing(begin: Basis['observe']): { hooks: Hooks; deltas(): Delta[] } {
  let observation: Observation | undefined;
  let deltas: Delta[] = [];
  const hooks: Hooks = {
    async before(records) {
      observation = await begin?.(records);
    },
    async after(records) {
      deltas = (await observation?.(records)) ?? [];
    },
  };

  return { hooks: begin ? hooks : {}, deltas: () => deltas };
}
