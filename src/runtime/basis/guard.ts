import { isDeepStrictEqual } from 'node:util';
import type { Records } from '../../data/records.ts';
import type { Change, Write } from '../../definition/writes.ts';
import type { Basis } from '../../effects/effect.ts';
import { BasisChanged } from '../../effects/outcome.ts';
import { countOwnEffects, distinct, readingsOf } from '../../machine/readings.ts';
import { type Entry, openersOf, stands } from '../../machine/run.ts';
import type { Intent, Reading, StepData } from '../../machine/step-data.ts';
import type { OpenRun } from '../../runs/open-run.ts';
import type { StepContext } from '../step-context.ts';
import { describeDifferences, differencesOf, lookAgain } from './compare.ts';
import { queriesIn, refreshQueries } from './query-readings.ts';
import { assertRequirement, queriesRequiredBy, requirementOf } from './requirement.ts';

/** What changed, and the earlier answer that it outdates, if there is one. */
export interface Staleness {
  refreshed: NonNullable<StepData['refreshed']>;
  outdated?: Entry;
}

/**
 * The confirmations, choices and approvals that the entry follows: the latest of each other step. Those given for
 * another record of a repeated workflow are about that record alone.
 */
export function answersBefore({ run, data }: OpenRun, entry: Entry): Entry[] {
  const ownOpeners = openersOf(run, entry);
  const isAboutAnotherItem = (other: Entry): boolean =>
    openersOf(run, other).some((opener) => opener.item !== undefined && !ownOpeners.includes(opener));
  const stepKey = ({ frame, stepName }: Entry): string => JSON.stringify([frame, stepName]);
  const latest = new Map<string, Entry>();

  for (const other of run.history) {
    const { completedBy, declined } = other.context;
    const { shown, votes } = data.steps[other.stepIndex] ?? {};
    // An approval that needed nobody holds only while the values that made it so do.
    const isAnswered = completedBy !== undefined || (other.done && votes?.length === 0);
    if (!isAnswered || !stands(other) || !shown) continue;

    latest.delete(stepKey(other));
    if (!declined && !isAboutAnotherItem(other)) latest.set(stepKey(other), other);
  }
  latest.delete(stepKey(entry));

  return [...latest.values()];
}

/** All that must still be so for the current entry's effect to happen. */
export class Guard implements Basis {
  readonly records: Records;
  readonly own: Reading[];
  readonly answers: { entry: Entry; shown: Reading[] }[];
  #left: Reading[] | undefined;

  constructor(private readonly context: StepContext) {
    const { open, stored } = context;
    const current = (readings: Reading[] = [], asOf?: number): Reading[] =>
      readings.map((reading) => context.asRunLeftIt(reading, asOf));

    this.records = context.records;
    this.own = current(stored.basis, stored.asOf);
    this.answers = answersBefore(open, context.entry).map((entry) => {
      const { shown, asOf } = open.data.steps[entry.stepIndex] ?? {};

      return { entry, shown: current(shown, asOf) };
    });
  }

  /** What people were shown, and later effects will be held to. */
  get shown(): Reading[] {
    return [...(this.context.stored.shown ?? []), ...this.answers.flatMap(({ shown }) => shown)];
  }

  /** The collections on which `check` runs a query again. */
  get queried(): string[] {
    const { context } = this;
    const queries = [
      ...queriesIn(context.open.data, [...this.own, ...this.shown]).values(),
      ...queriesRequiredBy(context),
    ];

    return [...new Set(queries.map(({ collection }) => collection))];
  }

  async check(records = this.records): Promise<void> {
    const lists = [this.own, ...this.answers.map(({ shown }) => shown)];
    const today = await lookAgain(this.context, lists.flat(), records);
    if (lists.some((readings) => differencesOf(readings, today).length > 0)) throw new BasisChanged();

    await assertRequirement(this.context, records);
  }

  /** A lone update that rests only on its own row can say so in its own statement, and needs no transaction. */
  foldInto([write, ...others]: Write[]): Write | undefined {
    if (write?.kind !== 'update' || others.length > 0) return undefined;
    if (this.shown.length > 0 || requirementOf(this.context) !== undefined) return undefined;

    const expected = {
      ...Object.fromEntries(this.own.map(({ field, value }) => [field, value])),
      ...write.expected,
    };
    const isCovered = ({ from, collection, id, field, value }: Reading): boolean =>
      from === undefined &&
      collection === write.collection &&
      id === write.id &&
      isDeepStrictEqual(expected[field], value);

    return this.own.every(isCovered) ? { ...write, expected } : undefined;
  }

  async readBack(records: Records, readings = this.shown): Promise<void> {
    this.#left = distinct(readings).map(await lookAgain(this.context, readings, records));
  }

  /** What the effect has left of the values that people were shown, its triggers' work included. */
  async valuesLeft(changes: Change[]): Promise<Reading[] | undefined> {
    // The rows that a call wrote say what became of their own fields, but not of the segments and queries over them.
    const derived = this.shown.filter(({ from }) => from !== undefined);
    // Without it, the worst that follows is one question too many.
    if (!this.#left && changes.length > 0 && derived.length > 0)
      await this.readBack(this.records, derived).catch(() => {});

    return this.#left;
  }

  async explain(intent: Intent): Promise<Staleness> {
    const { context } = this;
    const expected = (intent.type === 'change' ? intent.writes : []).flatMap((write) =>
      write.kind === 'create' ? [] : readingsOf(write, write.expected ?? {}),
    );
    const own = [...expected, ...this.own];
    const today = await lookAgain(context, [...own, ...this.shown], context.records);
    const outdated = this.answers.find(({ shown }) => differencesOf(shown, today).length > 0);
    const basis = outdated?.shown ?? own;
    const differences = differencesOf(basis, today);
    const readings = differences.map(({ after }) => after);

    return {
      outdated: outdated?.entry,
      refreshed: {
        asOf: countOwnEffects(context.open.data),
        readings,
        queries: await refreshQueries(context.records, context.open.data, basis, readings),
        changed: describeDifferences(differences),
      },
    };
  }
}
