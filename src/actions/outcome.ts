import { AuditFailure } from '../audit/log.ts';
import type { Change } from '../data/change-set.ts';
import { quoted } from '../data/choices.ts';
import type { Values } from '../definition/value.ts';
import { CountersignError, hasCode } from '../errors.ts';
import type { Action } from './code/action.ts';
import { OutOfTime } from './time-limit.ts';

const MAX_MESSAGE_LENGTH = 2000;
const MAX_RESULT_BYTES = 256 * 1024;
const MAX_LISTED_WRITES = 20;
const UNCERTAIN = 'It may have happened, in whole or in part: look before repeating it.';

/** The message is safe to show. `changes` are what the action's `data` really wrote. */
export type ActionOutcome = { message: string; changes: Change[] } & (
  | { status: 'completed'; result?: Values }
  | { status: 'failed' | 'unknown'; error: CountersignError }
);

export interface Writes {
  changes: Change[];
  /** Whether a further write may have been committed. */
  isInDoubt: boolean;
}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  return (
    typeof value === 'object' &&
    value !== null &&
    [Object.prototype, null].includes(Object.getPrototypeOf(value))
  );
}

function resultOf(returned: object): Values | undefined {
  try {
    const json = JSON.stringify(returned);
    const result: unknown = Buffer.byteLength(json) <= MAX_RESULT_BYTES && JSON.parse(json);

    return isPlainObject(result) ? (result as Values) : undefined;
  } catch {
    return undefined;
  }
}

/** The action has happened, so a result that cannot be kept is no failure. */
export function completionOf(returned: unknown, { changes }: Writes): ActionOutcome {
  const text = isPlainObject(returned) ? returned.message : returned;
  const message = typeof text === 'string' ? text.slice(0, MAX_MESSAGE_LENGTH) : 'Done.';
  if (!isPlainObject(returned)) return { status: 'completed', message, changes };

  const result = resultOf(returned);
  const loss = result
    ? ''
    : ` Its result was not kept: it must be JSON of at most ${MAX_RESULT_BYTES / 1024} KiB.`;

  return { status: 'completed', message: message + loss, result, changes };
}

/** Only an action that has written nothing has failed. A second run of any other would write again. */
export function failureOf(
  { name, idempotent }: Action,
  cause: unknown,
  { changes, isInDoubt }: Writes,
): ActionOutcome {
  const leftovers =
    changes.length > 0 ? ` The changes that it had made until then stay: ${listWrites(changes)}.` : '';
  const isCutOff =
    hasCode(cause, 'unavailable') && !(cause instanceof AuditFailure) && (idempotent || !cause.hadNoEffect);

  if (cause instanceof OutOfTime || isCutOff) {
    const message = `${cause.message} ${UNCERTAIN}${leftovers}`;

    return {
      status: 'unknown',
      message,
      changes,
      error: new CountersignError(cause.code, message, { cause }),
    };
  }

  const reason =
    cause instanceof CountersignError
      ? cause.message.slice(0, MAX_MESSAGE_LENGTH)
      : "It met an error, which is in the server's log.";
  const isUnknown = isInDoubt || changes.length > 0;
  const message = `The action ${quoted(name)} failed: ${reason}${leftovers}${isUnknown ? ` ${UNCERTAIN}` : ''}`;
  const error = new CountersignError('action_failed', message, { cause });

  return { status: isUnknown ? 'unknown' : 'failed', message, changes, error };
}

/** With no values: the message is shown to people who may not be allowed to read these records. */
function listWrites(changes: Change[]): string {
  const listed = changes
    .slice(0, MAX_LISTED_WRITES)
    .map(({ collection, recordId = '', before, after, isSoftDelete }) => {
      const record = `${quoted(collection)} ${quoted(recordId)}`;
      if (!before) return `created ${record}`;

      return after && !isSoftDelete
        ? `updated ${Object.keys(after).join(', ')} of ${record}`
        : `deleted ${record}`;
    });
  const more = changes.length - listed.length;

  return [...listed, ...(more > 0 ? [`and ${more} more, which the activity log lists`] : [])].join('; ');
}
