import { DatabaseFailure, type Driver, failedWith } from '../db/driver.ts';
import { relayed } from '../db/relayed.ts';
import { withSavepoints } from '../db/savepoints.ts';
import { compile, type Sql } from '../db/sql.ts';
import { describeDatabase } from '../definition/catalog.ts';
import { CountersignError } from '../errors.ts';
import type { Viewer } from './viewer.ts';

/** A transaction that stays open until it is told how to end. */
interface Held {
  driver: Promise<Driver>;
  end(outcome: Promise<unknown>): Promise<unknown>;
}

function once<Key, Found>(known: Map<Key, Found>, key: Key, find: () => Found): Found {
  const found = known.get(key) ?? find();
  known.set(key, found);

  return found;
}

function transactOnce<Result>(outer: Driver, work: (driver: Driver) => Promise<Result>): Promise<Result> {
  return outer.transaction((transaction) => withSavepoints(outer, transaction, work), { runsOnce: true });
}

function hold(outer: Driver): Held {
  let decide = (_outcome: Promise<unknown>): void => {};
  let ended: Promise<unknown>;
  const decided = new Promise((resolve) => {
    decide = resolve;
  });
  // Nobody waits for this where the transaction could not begin.
  decided.catch(() => {});

  const driver = new Promise<Driver>((resolve, reject) => {
    ended = transactOnce(outer, (inside) => {
      resolve(inside);

      return decided;
    });
    ended.catch(reject);
  });

  return {
    driver,
    end(outcome) {
      decide(outcome);

      return ended;
    },
  };
}

/** Runs `work` once, in a transaction. Of several databases, each gets its own when it is first used. */
export function inTransaction<Result>(
  viewer: Viewer,
  work: (viewer: Viewer) => Promise<Result>,
): Promise<Result> {
  return viewer.schema.catalog.databases?.length
    ? inTransactions(viewer, work)
    : transactOnce(viewer.driver, (driver) => work({ ...viewer, driver }));
}

/** Two commits cannot be made one, so only a rehearsal, which has none, may write to several. */
async function inTransactions<Result>(
  viewer: Viewer,
  work: (viewer: Viewer) => Promise<Result>,
): Promise<Result> {
  const held = new Map<string, Held>();
  let written: string | undefined;

  function noteWrite(database: string): void {
    written ??= database;
    if (written === database || viewer.isRehearsal) return;

    const problem = `This transaction has written to ${describeDatabase(written)}, so it cannot write to ${describeDatabase(database)}.`;
    throw new CountersignError('invalid_input', `${problem} Use one transaction for each.`);
  }

  function driverOf(database: string): Driver {
    const outer = viewer.driverOf(database);
    const inside = relayed({ ...outer, depth: (outer.depth ?? 0) + 1, autocommit: undefined }, (call) =>
      once(held, database, () => hold(outer)).driver.then(call),
    );

    return {
      ...inside,
      transaction(write, options) {
        noteWrite(database);

        return inside.transaction(write, options);
      },
    };
  }

  const outcome = work({ ...viewer, driver: driverOf(viewer.database), driverOf });
  await outcome.catch(() => {});

  try {
    if (written !== undefined) await held.get(written)?.end(outcome);

    return await outcome;
  } finally {
    // The rows that were only read stay locked until the write is committed.
    await Promise.allSettled([...held.values()].map(({ end }) => end(outcome)));
  }
}

/**
 * The view from inside a write. The other databases answer each question once, so that nothing which changes there
 * meanwhile is taken for the write's own doing.
 */
export function insideWrite(viewer: Viewer, driver: Driver): Viewer {
  const others = new Map<string, Driver>();
  const driverOf = (database: string): Driver =>
    database === viewer.database
      ? driver
      : once(others, database, () => answeringOnce(viewer.driverOf(database)));

  return { ...viewer, driver, driverOf, locks: 'records' };
}

/** The view from inside a write, but of what is committed. It locks nothing. A rehearsal has no such view. */
export function outsideWrite(viewer: Viewer): Viewer | undefined {
  const { aside, depth } = viewer.driver;
  if (!aside || depth === undefined || viewer.isRehearsal) return undefined;

  const driver = besideWrite({ ...viewer.driver, ...aside, depth: undefined });
  const driverOf = (database: string): Driver =>
    database === viewer.database ? driver : viewer.driverOf(database);

  return { ...viewer, driver, driverOf, locks: undefined };
}

/** A read that is cut off leaves no doubt about the write. */
function besideWrite(outer: Driver): Driver {
  return relayed(outer, (read) =>
    read(outer).catch((error: unknown) => {
      throw failedWith(error, 'unknown') ? new DatabaseFailure('unreachable', error.cause) : error;
    }),
  );
}

function answeringOnce(outer: Driver): Driver {
  const driver = besideWrite(outer);
  let version: Promise<string | undefined> | undefined;

  function remembering<Answer>(read: (statement: Sql) => Promise<Answer>): typeof read {
    const answers = new Map<string, Promise<Answer>>();

    return (statement) => {
      const { text, values } = compile({ quote: '"', placeholder: String }, statement);
      const question = JSON.stringify([text, values], (_, value) =>
        typeof value === 'bigint' ? `${value}` : value,
      );

      return once(answers, question, () => read(statement));
    };
  }

  return {
    ...driver,
    run: remembering(driver.run),
    scan: remembering(driver.scan),
    version: async (isInside) => (version ??= driver.version?.(isInside, false)),
  };
}
