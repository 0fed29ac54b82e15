const STATUS_BY_CODE = {
  invalid_input: 400,
  unauthenticated: 401,
  forbidden: 403,
  insufficient_scope: 403,
  code_required: 403,
  wrong_code: 403,
  authenticator_required: 403,
  not_found: 404,
  unknown_route: 404,
  timeout: 408,
  conflict: 409,
  run_already_active: 409,
  idempotency_conflict: 409,
  step_not_waiting: 409,
  too_large: 413,
  unsupported_encoding: 415,
  unprocessable: 422,
  workflow_misconfigured: 422,
  constraint_violation: 422,
  action_failed: 422,
  refused_by_rule: 422,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof STATUS_BY_CODE;

export function isErrorCode(code: unknown): code is ErrorCode {
  return typeof code === 'string' && Object.hasOwn(STATUS_BY_CODE, code);
}

/** The message is safe to show to any caller. Hosts, SQL and driver text belong in `cause`, which is only logged. */
export class CountersignError extends Error {
  override readonly name = 'CountersignError';
  readonly code: ErrorCode;
  readonly status: number;
  readonly retryable: boolean;
  readonly retryAfterSeconds: number | undefined;
  /** For an outage that is known to have struck before anything could be committed. */
  readonly hadNoEffect: boolean;

  constructor(
    code: ErrorCode,
    message: string,
    options: { cause?: unknown; retryAfterSeconds?: number; hadNoEffect?: boolean } = {},
  ) {
    super(message, { cause: options.cause });
    this.code = code;
    this.status = STATUS_BY_CODE[code];
    this.retryable = this.status >= 500 || this.status === 408 || this.status === 429;
    this.retryAfterSeconds = options.retryAfterSeconds;
    this.hadNoEffect = options.hadNoEffect ?? false;
  }
}

/** The language raises these for a mistake in a program. `fetch` reports a network's failure as one with a cause. */
function isBug(error: unknown): boolean {
  if (error instanceof TypeError) return error.cause === undefined;

  return (
    [RangeError, ReferenceError, SyntaxError].some((kind) => error instanceof kind) ||
    (error instanceof Error && error.name === 'ZodError')
  );
}

/** Whatever was not raised on purpose may name internals, so its text is replaced. */
export function toSafeError(error: unknown): CountersignError {
  if (error instanceof CountersignError) return error;

  return new CountersignError(
    isBug(error) ? 'internal' : 'unavailable',
    'Countersign could not complete the request.',
    { cause: error },
  );
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is CountersignError {
  return error instanceof CountersignError && codes.includes(error.code);
}

/** Whether a write that threw this may have been committed all the same. */
export function mayHaveHappened(error: unknown): boolean {
  const { code, hadNoEffect } = toSafeError(error);

  return code === 'internal' || (code === 'unavailable' && !hadNoEffect);
}
