import pg, { type Pool } from 'pg';
import { type Answer, type Answered, onlyAnswer, type Statement, sendBatch } from './batch.ts';

/** So long does a slow batch hold up the next. */
const MAX_WAIT_MS = 5;
const LOCK_NOT_AVAILABLE = '55P03';
const TIMED_OUT = '57014';

export type Send = (statement: Statement) => Promise<Answer>;

interface Asked {
  statement: Statement;
  resolve(answer: Answer | Promise<Answer>): void;
  reject(error: unknown): void;
}

interface Options {
  /** Leads every batch of several. */
  preamble?: Statement;
  /** What to throw when no connection is to be had, and so nothing was sent. */
  unreachable?(cause: unknown): unknown;
}

/**
 * Statements that are asked for while a batch is under way make up the next, and share its round trip and its commit.
 * So a lone one waits for nothing, and the busier the server is, the less each costs. Each still succeeds or fails by
 * itself: if one is refused or waits for a lock, all are sent again alone.
 */
export function sharedSending(pool: Pool, { preamble, unreachable }: Options = {}): Send {
  let gathered: Asked[] = [];
  let isUnderWay = false;

  async function send(statements: Statement[]): Promise<Answered> {
    const client = await pool
      .connect()
      .catch((cause: unknown) => Promise.reject(unreachable?.(cause) ?? cause));
    const answered = await sendBatch(client, statements);
    client.release(answered.error !== undefined && !isLockWait(answered.error));

    return answered;
  }

  async function sendTogether(batch: Asked[]): Promise<void> {
    const leading = preamble && batch.length > 1 ? [preamble] : [];
    const { answers, error } = await send([...leading, ...batch.map(({ statement }) => statement)]);
    const failedAt = answers.length - leading.length;
    if (error && (batch.length === 1 || !isRolledBack(error, failedAt === batch.length))) throw error;

    for (const [at, { statement, resolve, reject }] of batch.entries()) {
      const answer = error ? undefined : answers[at + leading.length];

      if (at === failedAt && codeOf(error) === TIMED_OUT) reject(error);
      else resolve(answer ?? send([statement]).then(onlyAnswer));
    }
  }

  function flush(): void {
    const batch = gathered;
    gathered = [];
    isUnderWay = batch.length > 0;
    if (!isUnderWay) return;

    let hasMadeWay = false;
    const makeWay = (): void => {
      if (!hasMadeWay) setImmediate(flush);
      hasMadeWay = true;
      clearTimeout(patience);
    };
    const patience = setTimeout(makeWay, MAX_WAIT_MS);

    sendTogether(batch)
      .catch((error: unknown) => {
        for (const { reject } of batch) reject(error);
      })
      .finally(makeWay);
  }

  return (statement) =>
    new Promise((resolve, reject) => {
      gathered.push({ statement, resolve, reject });
      if (!isUnderWay) setImmediate(flush);
      isUnderWay = true;
    });
}

function codeOf(error: unknown): string | undefined {
  return error instanceof pg.DatabaseError ? error.code : undefined;
}

function isLockWait(error: unknown): boolean {
  return codeOf(error) === LOCK_NOT_AVAILABLE;
}

/** A commit can itself wait too long, as for the lock of a NOTIFY, or meet a deferred constraint. Else it may have happened. */
function isRolledBack(error: Error, isAtCommit: boolean): boolean {
  return isAtCommit
    ? isLockWait(error) || codeOf(error)?.startsWith('23') === true
    : codeOf(error) !== undefined;
}
