import type { Author, LogEntry } from '../audit/log.ts';
import { viaOf } from '../changes/audited-writes.ts';
import { type Core, recordsFor } from '../core.ts';
import { type ActionCall, subjectOf } from './call.ts';
import { type ActionContext, ActionRefusal } from './code/action.ts';
import { dataFor } from './data.ts';
import { type ActionOutcome, completionOf, failureOf, type Writes } from './outcome.ts';
import { callCompanyCode, OutOfTime, withinTimeLimit } from './time-limit.ts';

export type { ActionOutcome };

export interface Invocation extends ActionCall, Pick<ActionContext, 'values' | 'idempotencyKey'> {
  author: Author;
  runId?: number;
}

export function logEntryOfCall({ action, records }: ActionCall, author: Author): LogEntry {
  return {
    action: 'executeAction',
    label: `ran the action "${action.name}"${viaOf(author)}`,
    collectionName: action.collection,
    recordIds: records.map(({ id }) => id),
  };
}

export function detailOf(outcome: ActionOutcome): string | undefined {
  return outcome.status === 'completed' ? undefined : outcome.message;
}

function refuse(message: string): never {
  throw new ActionRefusal(message);
}

/** Runs the company's code. The caller has committed a pending activity entry, and records the outcome. */
export async function invoke(core: Core, invocation: Invocation): Promise<ActionOutcome> {
  const { action, user, author, runId, values, idempotencyKey } = invocation;
  const writes: Writes = { changes: [], isInDoubt: false };
  const over = new AbortController();
  const ended = new Promise<never>((_, reject) =>
    over.signal.addEventListener('abort', () => reject(over.signal.reason)),
  );
  ended.catch(() => undefined);

  const { data, settled } = dataFor(core, {
    author,
    runId,
    records: recordsFor(core, user, 'workflow'),
    suffix: ` in the action "${action.name}"`,
    guard: () => over.signal.throwIfAborted(),
    callBack: (work) => Promise.race([ended, callCompanyCode(core, action.name, work)]),
    onWritten(changes) {
      writes.changes = writes.changes.concat(changes);
    },
    onDoubt() {
      writes.isInDoubt = true;
    },
  });

  const [ending] = await Promise.allSettled([
    withinTimeLimit(core, action.name, async (signal) =>
      action.run({
        ...subjectOf(invocation),
        values,
        data,
        runId: runId ?? null,
        idempotencyKey,
        signal,
        refuse,
      }),
    ),
  ]);
  over.abort(new ActionRefusal('The action has ended or timed out, so it may no longer write.'));

  // A write that the action did not await may be past the guard, and belongs to its outcome.
  if (ending.status === 'fulfilled' || !(ending.reason instanceof OutOfTime)) await settled();
  if (ending.status === 'fulfilled') return completionOf(ending.value, writes);

  const err: unknown = ending.reason;
  if (!(err instanceof ActionRefusal)) core.log.error({ err, action: action.name }, 'An action failed');

  return failureOf(action, err, writes);
}
