import { AuditFailure, type Author, type Deed } from '../audit/log.ts';
import { viaOf } from '../changes/audited-writes.ts';
import { type Core, recordsFor } from '../core/core.ts';
import { type ActionContext, ActionRefusal } from '../data/actions/action.ts';
import { quoted } from '../data/choices.ts';
import { CountersignError, hasCode } from '../errors.ts';
import { type ActionCall, subjectOf } from './call.ts';
import { dataFor } from './data.ts';
import { OutOfTime, withinTimeLimit } from './time-limit.ts';

const MAX_MESSAGE_LENGTH = 2000;
const UNCERTAIN = 'It may have happened, in whole or in part: look before repeating it.';

export interface Invocation extends ActionCall, Pick<ActionContext, 'values' | 'idempotencyKey'> {
  author: Author;
  runId?: number;
}

/** The message is safe to show. */
export type ActionOutcome =
  | { status: 'completed'; message: string }
  | { status: 'failed' | 'unknown'; message: string; error: CountersignError };

export function deedOfCall({ action, records }: ActionCall, author: Author): Deed {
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
  let isOver = false;
  let hasWritten = false;

  const data = dataFor(core, {
    author,
    runId,
    records: recordsFor(core, user, 'workflow'),
    suffix: ` in the action "${action.name}"`,
    guard() {
      if (isOver) refuse('The action has ended or timed out, so it may no longer write.');
    },
    onWritten() {
      hasWritten = true;
    },
  });

  try {
    const message = await withinTimeLimit(core, async (signal) =>
      action.run({ ...subjectOf(invocation), values, data, idempotencyKey, signal, refuse }),
    );

    return {
      status: 'completed',
      message: typeof message === 'string' ? message.slice(0, MAX_MESSAGE_LENGTH) : 'Done.',
    };
  } catch (err) {
    if (!(err instanceof ActionRefusal)) core.log.error({ err, action: action.name }, 'An action failed');

    return failureOf(action.name, err, hasWritten);
  } finally {
    isOver = true;
  }
}

function failureOf(name: string, cause: unknown, hasWritten: boolean): ActionOutcome {
  const isUncertain =
    cause instanceof OutOfTime || (hasCode(cause, 'unavailable') && !(cause instanceof AuditFailure));

  if (isUncertain) {
    const message = `${cause.message} ${UNCERTAIN}`;

    return { status: 'unknown', message, error: new CountersignError(cause.code, message, { cause }) };
  }

  const reason =
    cause instanceof CountersignError
      ? cause.message.slice(0, MAX_MESSAGE_LENGTH)
      : "It met an error, which is in the server's log.";
  const leftovers = hasWritten ? ' The changes that it had made until then stay.' : '';
  const message = `The action ${quoted(name)} failed: ${reason}${leftovers}`;

  return { status: 'failed', message, error: new CountersignError('action_failed', message, { cause }) };
}
