import { grantsOf } from '../access/grants.ts';
import type { Core } from '../core.ts';
import type { Value } from '../definition/value.ts';
import type { Source } from '../effects/effect.ts';
import type { Outcome } from '../effects/outcome.ts';
import type { Delta } from '../machine/readings.ts';
import { type ActionCall, subjectOf } from './call.ts';
import { type ActionContext, ActionRefusal } from './code/action.ts';
import { dataFor } from './data.ts';
import { guardedValuesOf, handedTo } from './handed-values.ts';
import { completionOf, failureOf, type Writes } from './outcome.ts';
import { callCompanyCode, OutOfTime, withinTimeLimit } from './time-limit.ts';

export interface Invocation extends ActionCall, Pick<ActionContext, 'values' | 'runId'> {
  /** Whether it will be run again should its outcome be unknown. */
  idempotent: boolean;
}

function refuse(message: string): never {
  throw new ActionRefusal(message);
}

/** Runs the company's code. Each write of its `data` passes the gate by itself. */
export async function invoke(core: Core, source: Source, invocation: Invocation): Promise<Outcome> {
  const { action, user, values, runId, idempotent } = invocation;
  const writes: Writes = { changes: [], isInDoubt: false };
  const deltas: Delta[] = [];
  const withDeltas = (outcome: Outcome): Outcome => ('changes' in outcome ? { ...outcome, deltas } : outcome);
  const handed = handedTo(core.settings, invocation);
  const over = new AbortController();
  const ended = new Promise<never>((_, reject) =>
    over.signal.addEventListener('abort', () => reject(over.signal.reason)),
  );
  ended.catch(() => undefined);

  const { data, settled } = dataFor(core, {
    user,
    author: source.author,
    runId: source.runId,
    grants: grantsOf(core.settings, user, 'workflow', core.now()),
    suffix: ` in the action "${action.name}"`,
    supplied: Object.values(values).filter(
      (value) => !(value instanceof Object) || Array.isArray(value),
    ) as Value,
    onRead: (collection, rows) => void handed.push(...guardedValuesOf(core.settings, collection, rows)),
    guard: () => over.signal.throwIfAborted(),
    callBack: (work) => Promise.race([ended, callCompanyCode(core, action.name, work)]),
    observe: source.basis.observe,
    isApprovedBy: source.isApprovedBy,
    onWritten({ changes = [], deltas: observed = [] }) {
      writes.changes = writes.changes.concat(changes);
      deltas.push(...observed);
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
        runId,
        idempotencyKey: source.key,
        signal,
        refuse,
      }),
    ),
  ]);
  over.abort(new ActionRefusal('The action has ended or timed out, so it may no longer write.'));

  // A write that the action did not await may be past the guard, and belongs to its outcome.
  if (ending.status === 'fulfilled' || !(ending.reason instanceof OutOfTime)) await settled();
  if (ending.status === 'fulfilled') return withDeltas(completionOf(ending.value, writes, handed));

  const err: unknown = ending.reason;
  if (!(err instanceof ActionRefusal)) core.log.error({ err, action: action.name }, 'An action failed');

  return withDeltas(failureOf(action, err, writes, idempotent, handed));
}
