import { isDeepStrictEqual } from 'node:util';
import { requirementOf } from '../../definition/asides.ts';
import type { Write } from '../../definition/writes.ts';
import type { Basis, Observation } from '../../effects/effect.ts';
import { BasisChanged } from '../../effects/outcome.ts';
import type { Intent } from '../../machine/intent.ts';
import { APPROVAL_LAPSED } from '../../machine/question.ts';
import {
  isShortened,
  keyOf,
  LISTED,
  MEMBERS,
  type Reading,
  rowKeyOf,
  UNNAMED_ROWS,
} from '../../machine/readings.ts';
import type { Entry } from '../../machine/run.ts';
import type { StepData } from '../../machine/step-data.ts';
import { consentsOf } from '../consents.ts';
import type { StepView } from '../step-view.ts';
import { followedQueries } from './followed.ts';
import { lapseOf } from './lapses.ts';
import { LongLists } from './long-lists.ts';
import { lookFromOutside, ownDeltas } from './own-doing.ts';
import { meetRequirement, readingsRequiredBy } from './requirement.ts';
import { type Difference, differencesOf, lookAgain, queriesIn } from './today.ts';
import { answersBefore, boundBy } from './way.ts';

/** Of a long list, `in part` leaves out the rows that the effect does not write. */
type Extent = 'whole' | 'in part';

/** All that must still be so for the current entry's effect to happen. */
export class Guard implements Basis {
  /** The answers that it follows, and its own. */
  readonly answers: Entry[];
  /** By `stepIndex`, those that `check` has found no longer to count, though their values are as they were. */
  readonly lapses = new Map<number, StepData['outdated']>();
  readonly #holds: Reading[];
  readonly #agrees: Reading[];
  readonly #long: LongLists;
  readonly #followed: Reading[];
  #required: Reading[] = [];

  constructor(
    readonly view: StepView,
    intent: Intent,
  ) {
    const { entry, stored } = view;
    const moment = { stepIndex: entry.stepIndex, asOf: stored.asOf };

    this.answers = [...answersBefore(view), ...consentsOf(view)];
    this.#holds = view.expected(stored.holds, moment);
    this.#agrees = view.expected(stored.agrees, moment);
    this.#long = new LongLists(view, intent, this.answers, followedQueries(view));
    this.#followed = this.#long.followed;
  }

  /** The collections on which `check` runs a query again. */
  get queried(): string[] {
    const { view } = this;
    const queries = queriesIn(view, [
      ...this.#bound('in part').flat(),
      ...this.#agrees,
      ...readingsRequiredBy(view),
    ]);

    return [
      ...new Set([...queries.values()].flatMap(({ collection, isLink }) => (isLink ? [] : collection))),
    ];
  }

  /** A lone update that rests only on its own row can say so in its own statement, and needs no transaction. */
  foldInto([write, ...others]: Write[]): Write | undefined {
    if (write?.kind !== 'update' || others.length > 0 || requirementOf(this.view.step)) return undefined;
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
    await this.#long.look(records);

    const bound = this.#bound(this.#long.isUntouched ? 'in part' : 'whole');
    const lists = [this.#holds, this.#agrees, ...bound];
    const today = await lookAgain(view, [...lists.flat(), ...this.#followed], records, this.#long.lists);
    if (lists.some((readings) => differencesOf(readings, today).length > 0)) throw new BasisChanged();

    for (const [at, answer] of this.answers.entries()) {
      const lapse = await lapseOf(view, answer, bound[at] ?? []);
      if (lapse) this.lapses.set(answer.stepIndex, lapse);
    }
    if (this.lapses.size > 0) {
      const isApproval = [...this.lapses.values()].some((lapse) => lapse?.reason === APPROVAL_LAPSED);
      throw new BasisChanged(isApproval ? 'An approval no longer counted, so nothing was done.' : undefined);
    }

    this.#required = await meetRequirement(view, records);
    if (this.#required.length > 0) throw new BasisChanged();

    this.#long.remember();

    return (inside) =>
      this.#long.afterWrite(inside, (known) =>
        ownDeltas(view, this.#watched('in part'), { before: today, inside, lists: known }),
      );
  }

  /** Undefined where the run follows nothing, so that an action's writes then cost no reads. */
  get observe(): Basis['observe'] {
    if (this.answers.length + this.#followed.length === 0) return undefined;

    return async (records) => {
      const watched = this.#watched('whole');
      const committed = await lookFromOutside(this.view, watched, records);
      const before = await lookAgain(this.view, watched, records);

      return (inside) => ownDeltas(this.view, watched, { before, committed, inside });
    };
  }

  /** What has changed of the values that people, decisions and `require` went by. It compares every row. */
  async explain(): Promise<Difference[]> {
    const lists = this.answers.map((answer) => this.#expectedBy(answer, boundBy(this.view.dataOf(answer))));
    lists.push(this.#agrees, this.#required);
    const today = await lookAgain(this.view, lists.flat());

    return lists.flatMap((readings) => differencesOf(readings, today));
  }

  /** For each answer, what it holds for. The change set compares the rows of its own proposal. */
  #bound(extent: Extent): Reading[][] {
    return this.answers.map((answer) => {
      const found = this.view.dataOf(answer);
      const part = extent === 'in part' ? this.#long.partOf(answer) : undefined;

      return this.#expectedBy(
        answer,
        part ?? (consentsOf(this.view).includes(answer) ? (found.shown ?? []) : boundBy(found)),
      );
    });
  }

  /** Whether a row is listed follows from the list, which is followed too. */
  #watched(extent: Extent): Reading[] {
    const all = [...this.#bound(extent).flat(), ...this.#followed].map(asList);

    return [...new Map(all.map((reading) => [keyOf(reading), reading])).values()];
  }

  #expectedBy(answer: Entry, readings: Reading[]): Reading[] {
    return this.view.expected(readings, {
      stepIndex: answer.stepIndex,
      asOf: this.view.dataOf(answer).shownAsOf,
    });
  }
}

function asList(reading: Reading): Reading {
  return reading.field === LISTED ? { ...reading, id: UNNAMED_ROWS, field: MEMBERS } : reading;
}
