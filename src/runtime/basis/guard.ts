import { isDeepStrictEqual } from 'node:util';
import type { Write } from '../../definition/writes.ts';
import type { Basis, Observation } from '../../effects/effect.ts';
import { BasisChanged } from '../../effects/outcome.ts';
import type { Intent } from '../../machine/intent.ts';
import { append } from '../../machine/ledger.ts';
import { APPROVAL_LAPSED } from '../../machine/question.ts';
import {
  deltasTo,
  isShortened,
  keyOf,
  LISTED,
  MEMBERS,
  type Reading,
  rowKeyOf,
  UNNAMED_ROWS,
} from '../../machine/readings.ts';
import { type Entry, openersOf } from '../../machine/run.ts';
import type { StepData } from '../../machine/step-data.ts';
import type { StepView } from '../step-view.ts';
import { followedQueries } from './followed.ts';
import { lapseOf } from './lapses.ts';
import { meetRequirement, readingsRequiredBy, requirementOf } from './requirement.ts';
import { type Difference, differencesOf, lookAgain, queriesIn, type Today } from './today.ts';
import { answersBefore, boundBy } from './way.ts';

/** Of a longer list that a `for-each` is working off, each effect compares its own rows and this many others in turn. */
const ROWS_IN_TURN = 100;

interface Sorted {
  derived: Reading[];
  byRow: Map<string, Reading[]>;
  rows: Reading[][];
}

const sorted = new WeakMap<Reading[], Sorted>();

function sortedByRow(found: StepData): Sorted {
  const { shown = [] } = found;
  const known = sorted.get(shown);
  if (known) return known;

  const all = boundBy(found);
  const byRow = new Map<string, Reading[]>();
  for (const reading of all) if (reading.from === undefined) append(byRow, rowKeyOf(reading), reading);

  const result = { derived: all.filter(({ from }) => from !== undefined), byRow, rows: [...byRow.values()] };
  sorted.set(shown, result);

  return result;
}

/** All that must still be so for the current entry's effect to happen. */
export class Guard implements Basis {
  /** The answers that it follows, and its own. */
  readonly answers: Entry[];
  /** By `stepIndex`, those that `check` has found no longer to count, though their values are as they were. */
  readonly lapses = new Map<number, StepData['outdated']>();
  readonly #holds: Reading[];
  readonly #agrees: Reading[];
  readonly #bound: Reading[][];
  readonly #followed: Reading[];
  #required: Reading[] = [];

  constructor(
    readonly view: StepView,
    private readonly intent: Intent,
  ) {
    const { entry, stored } = view;
    const moment = { stepIndex: entry.stepIndex, asOf: stored.asOf };

    this.answers = [...answersBefore(view), ...(entry.context.completedBy === undefined ? [] : [entry])];
    this.#holds = view.expected(stored.holds, moment);
    this.#agrees = view.expected(stored.agrees, moment);
    this.#bound = this.answers.map((answer) => this.#expectedBy(answer, this.#inTurn(answer)));
    this.#followed = followedQueries(view);
  }

  /** The collections on which `check` runs a query again. */
  get queried(): string[] {
    const { view } = this;
    const queries = queriesIn(view, [...this.#bound.flat(), ...this.#agrees, ...readingsRequiredBy(view)]);

    return [
      ...new Set([...queries.values()].flatMap(({ collection, isLink }) => (isLink ? [] : collection))),
    ];
  }

  /** A lone update that rests only on its own row can say so in its own statement, and needs no transaction. */
  foldInto([write, ...others]: Write[]): Write | undefined {
    if (write?.kind !== 'update' || others.length > 0 || requirementOf(this.view) !== undefined)
      return undefined;
    if (this.answers.length + this.#agrees.length + this.#followed.length > 0) return undefined;

    const expected = {
      ...Object.fromEntries(this.#holds.map(({ field, value }) => [field, value])),
      ...write.expected,
    };
    const isCovered = (reading: Reading): boolean =>
      rowKeyOf(reading) === rowKeyOf(write) &&
      !isShortened(reading) &&
      isDeepStrictEqual(expected[reading.field], reading.value);

    return this.#holds.every(isCovered) ? { ...write, expected } : undefined;
  }

  async check(records = this.view.records): Promise<Observation> {
    const { view } = this;
    const lists = [this.#holds, this.#agrees, ...this.#bound];
    const today = await lookAgain(view, [...lists.flat(), ...this.#followed], records);
    if (lists.some((readings) => differencesOf(readings, today).length > 0)) throw new BasisChanged();

    for (const [at, answer] of this.answers.entries()) {
      const lapse = await lapseOf(view, answer, this.#bound[at] ?? []);
      if (lapse) this.lapses.set(answer.stepIndex, lapse);
    }
    if (this.lapses.size > 0) {
      const isApproval = [...this.lapses.values()].some((lapse) => lapse?.reason === APPROVAL_LAPSED);
      throw new BasisChanged(isApproval ? 'An approval no longer counted, so nothing was done.' : undefined);
    }

    this.#required = await meetRequirement(view, records);
    if (this.#required.length > 0) throw new BasisChanged();

    for (const { stepIndex } of this.answers) view.situation.comparedWhole.add(stepIndex);

    return this.#observing(today);
  }

  /** Undefined where the run follows nothing, so that an action's writes then cost no reads. */
  get observe(): Basis['observe'] {
    const watched = this.#watched;

    return watched.length === 0
      ? undefined
      : async (records) => this.#observing(await lookAgain(this.view, watched, records));
  }

  /** What has changed of the values that people, decisions and `require` went by. It compares every row. */
  async explain(): Promise<Difference[]> {
    const lists = this.answers.map((answer) => this.#expectedBy(answer, boundBy(this.view.dataOf(answer))));
    lists.push(this.#agrees, this.#required);
    const today = await lookAgain(this.view, lists.flat());

    return lists.flatMap((readings) => differencesOf(readings, today));
  }

  /** Whether a row is listed follows from the list, which is followed too. */
  get #watched(): Reading[] {
    const all = [...this.#bound.flat(), ...this.#followed].map(asList);

    return [...new Map(all.map((reading) => [keyOf(reading), reading])).values()];
  }

  #observing(before: Today): Observation {
    return async (records) => {
      const watched = this.#watched;
      const after = await lookAgain(this.view, watched, records);

      return watched.flatMap((reading) => deltasTo({ ...reading, value: before(reading) }, after(reading)));
    };
  }

  #expectedBy(answer: Entry, readings: Reading[]): Reading[] {
    return this.view.expected(readings, {
      stepIndex: answer.stepIndex,
      asOf: this.view.dataOf(answer).shownAsOf,
    });
  }

  /** Comparing all of a list for each of its records would make a `for-each` cost the square of its length. */
  #inTurn(answer: Entry): Reading[] {
    const { view, intent } = this;
    const found = view.dataOf(answer);
    const item = openersOf(view.open.run, view.entry).findLast((opener) => opener.item !== undefined);
    // The change set compares the rows of its own proposal.
    if (answer === view.entry) return found.shown ?? [];
    if (!item || (answer.stepIndex > item.stepIndex && answer.renews === undefined)) return boundBy(found);

    const { derived, byRow, rows } = sortedByRow(found);
    if (rows.length <= ROWS_IN_TURN || !view.situation.comparedWhole.has(answer.stepIndex))
      return boundBy(found);

    const written = intent.type === 'change' ? intent.writes.filter((write) => write.kind !== 'create') : [];
    const own = [
      ...written,
      ...this.#holds,
      ...(view.stored.sources ?? []),
      ...(view.dataOf(item).sources ?? []),
    ];
    const start = (view.asOf % Math.ceil(rows.length / ROWS_IN_TURN)) * ROWS_IN_TURN;
    const chosen = new Set([
      ...own.map((row) => byRow.get(rowKeyOf(row)) ?? []),
      ...rows.slice(start, start + ROWS_IN_TURN),
    ]);

    return [...derived, ...[...chosen].flat()];
  }
}

function asList(reading: Reading): Reading {
  return reading.field === LISTED ? { ...reading, id: UNNAMED_ROWS, field: MEMBERS } : reading;
}
