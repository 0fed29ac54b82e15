import { isDeepStrictEqual } from 'node:util';
import { findByIds, parseIds } from '../query/by-key.ts';
import type { GuardedUpdate } from '../records.ts';
import { recordNotFound, tableFor, type Viewer } from '../viewer.ts';
import { prepareUpdate } from './prepare.ts';
import { insertReceipt } from './receipts.ts';
import { writeInOneStatement } from './single-statement.ts';
import { readBackInScope, updateRows, type Writing } from './statements.ts';
import { type Attempt, attemptWrite } from './violations.ts';

/** Thrown to roll the transaction back, receipt included. */
class NotWritten extends Error {
  readonly outcome: 'already-written' | 'changed';

  constructor(outcome: 'already-written' | 'changed') {
    super(outcome);
    this.outcome = outcome;
  }
}

/** The receipt comes before every check: a write that has happened is reported so, whatever has changed since. */
export async function updateIfUnchanged(
  viewer: Viewer,
  update: GuardedUpdate,
): Promise<'written' | 'already-written' | 'changed'> {
  if (await writeInOneStatement(viewer, update)) return 'written';

  const { collection, id, receipt } = update;
  const table = viewer.schema.tables.get(collection) ?? tableFor(viewer, collection, 'update');
  const attempt: Attempt = { table, id, values: {}, sharesCommit: true };

  try {
    await attemptWrite(viewer, attempt, async (writing) => {
      if (receipt !== undefined && !(await insertReceipt(writing.transaction, receipt))) {
        throw new NotWritten('already-written');
      }

      attempt.values = prepareUpdate(tableFor(viewer, collection, 'update'), update.values);
      await compareAndWrite(writing, { ...update, values: attempt.values });
    });

    return 'written';
  } catch (error) {
    if (error instanceof NotWritten) return error.outcome;
    throw error;
  }
}

async function compareAndWrite(writing: Writing, { id, values, expected }: GuardedUpdate): Promise<void> {
  const { viewer, transaction, table } = writing;
  const keys = parseIds(table, [id]);
  const isScoped = viewer.grants.scope(table.name) !== undefined;
  const expectations = Object.entries(expected);

  if (isScoped || expectations.length > 0) {
    const [current] = await findByIds(viewer, transaction, { table, ids: [id], locks: true });
    if (!current) throw recordNotFound(table, id);

    const isUnchanged = expectations.every(([name, value]) => isDeepStrictEqual(current.values[name], value));
    if (!isUnchanged) throw new NotWritten('changed');
  }

  if ((await updateRows(writing, keys, values)) === 0) throw recordNotFound(table, id);
  if (isScoped) await readBackInScope(writing, keys);
}
