import { DatabaseFailure, type FailureKind, failedWith } from '../db/driver.ts';
import { type Catalog, notReached } from '../definition/catalog.ts';
import { CountersignError, type ErrorCode, hasCode, toSafeError } from '../errors.ts';

const REFUSED: [ErrorCode, string] = ['constraint_violation', 'A rule of the database refused the request.'];
const NOT_AVAILABLE: [ErrorCode, string] = ['unavailable', 'The database is not available.'];

const ANSWERS: Record<FailureKind, [ErrorCode, string]> = {
  unique: REFUSED,
  'foreign-key': REFUSED,
  'not-null': REFUSED,
  check: REFUSED,
  'no-partition': [
    'constraint_violation',
    'The table has no partition for these values, so nothing was written. Add one in the database, or correct the values.',
  ],
  refused: ['constraint_violation', "The database refused the request. The server's log has its reason."],
  'bad-value': ['invalid_input', 'The database could not use a value or pattern of this request.'],
  timeout: ['timeout', 'The database took too long to answer. Narrow the request, or try again later.'],
  locked: ['timeout', 'Another change held these records for too long, and nothing was written. Try again.'],
  deadlock: ['timeout', 'Another change held the same records, and nothing was written. Try again.'],
  denied: ['forbidden', "The database does not allow Countersign's own connection to do this."],
  'schema-changed': ['conflict', "The database's tables have changed. Describe the collection again."],
  unreachable: NOT_AVAILABLE,
  unknown: NOT_AVAILABLE,
};

/** What the database said in refusing. Its further details are left out, since they can hold a whole row. */
export function reasonForRefusal(error: unknown): string | undefined {
  const failure = error instanceof CountersignError ? error.cause : error;
  if (!failedWith(failure, 'check', 'refused', 'denied') || !failure.cause) return undefined;

  const { code, errno, message } = failure.cause as NodeJS.ErrnoException;

  return `${message} (${code ?? errno})`;
}

export function toCallerError(cause: unknown): CountersignError {
  if (!(cause instanceof DatabaseFailure)) return toSafeError(cause);

  const [code, message] = ANSWERS[cause.kind];

  return new CountersignError(code, message, { cause, hadNoEffect: cause.kind !== 'unknown' });
}

export function notReachedError(database: string): CountersignError {
  return new CountersignError('unavailable', notReached(database), { hadNoEffect: true });
}

/** One of several databases has been down for so long that nothing should wait for it. */
export class LastingOutage extends CountersignError {
  constructor(database: string) {
    super('unavailable', notReached(database), { hadNoEffect: true });
  }
}

/** For a page about records of several databases: it does without those of one that is down. */
export function unlessDown<Result>(
  { databases = [] }: Catalog,
  read: Promise<Result>,
): Promise<Result | undefined> {
  if (databases.length === 0) return read;

  return read.catch((error: unknown) => (hasCode(error, 'unavailable') ? undefined : Promise.reject(error)));
}
