import { AuditFailure } from '../audit/log.ts';
import type { Change } from '../data/change-set.ts';
import { quoted } from '../data/choices.ts';
import { quotedIn, textWithout } from '../definition/masks/quotes.ts';
import type { Quote, Values } from '../definition/value.ts';
import type { Outcome } from '../effects/outcome.ts';
import { CountersignError, hasCode } from '../errors.ts';
import type { Action } from './code/action.ts';
import { OutOfTime } from './time-limit.ts';

const MAX_MESSAGE_LENGTH = 2000;
const MAX_RESULT_BYTES = 256 * 1024;
const MAX_LISTED_WRITES = 20;
const UNCERTAIN = 'It may have happened, in whole or in part: look before repeating it.';

/** What an action's `data` really wrote. */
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

/**
 * The action has happened, so a result that cannot be kept is no failure. Its message is for everybody, and
 * so holds no masked value. Its result is for later steps, and notes those that it holds.
 */
export function completionOf(returned: unknown, { changes }: Writes, handed: Quote[]): Outcome {
  const text = isPlainObject(returned) ? returned.message : returned;
  const message = typeof text === 'string' ? textWithout(text, handed).slice(0, MAX_MESSAGE_LENGTH) : 'Done.';
  if (!isPlainObject(returned)) return { kind: 'done', result: { values: { message } }, changes };

  const result = resultOf(returned);
  const loss = ` Its result was not kept: it must be JSON of at most ${MAX_RESULT_BYTES / 1024} KiB.`;
  const values: Values = result ? { message, result } : { message: message + loss };

  const quotes = quotedIn(result, handed);

  return { kind: 'done', result: { values, ...(quotes.length > 0 && { quotes }) }, changes };
}

/**
 * An action has failed only if it has written nothing, and has refused or is harmless to repeat. Any other may have
 * done part of its work, here or in another system.
 */
export function failureOf(
  { name, idempotent }: Action,
  cause: unknown,
  { changes, isInDoubt }: Writes,
  isRepeated: boolean,
  handed: Quote[],
): Outcome {
  const leftovers =
    changes.length > 0 ? ` The changes that it had made until then stay: ${listWrites(changes)}.` : '';
  const isCutOff =
    hasCode(cause, 'unavailable') && !(cause instanceof AuditFailure) && (idempotent || !cause.hadNoEffect);

  if (cause instanceof OutOfTime || isCutOff) {
    const message = `${cause.message} ${UNCERTAIN}${leftovers}`;
    const error = new CountersignError(cause.code, message, { cause });
    if (!isRepeated || changes.length > 0) return { kind: 'unknown', detail: message, changes, cause: error };

    // It has written nothing and is harmless to repeat: an outage is waited out, and a hang is an ordinary failure.
    if (isCutOff) throw error;

    return { kind: 'refused', error: message, cause: error };
  }

  const reason =
    cause instanceof CountersignError
      ? textWithout(cause.message, handed).slice(0, MAX_MESSAGE_LENGTH)
      : "It met an error, which is in the server's log.";
  const isRefusal = cause instanceof CountersignError && cause.code !== 'internal';
  const isUnknown = isInDoubt || changes.length > 0 || !(isRefusal || idempotent);
  const message = `The action ${quoted(name)} failed: ${reason}${leftovers}${isUnknown ? ` ${UNCERTAIN}` : ''}`;
  const error = new CountersignError('action_failed', message, { cause });

  return isUnknown
    ? { kind: 'unknown', detail: message, changes, cause: error }
    : { kind: 'refused', error: message, cause: error };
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
