import type { Core } from '../core.ts';
import { notReachedError } from '../data/failures.ts';
import type { FoundRecord, Records } from '../data/records.ts';
import { factsOf } from '../definition/catalog.ts';
import { mapFields } from '../definition/fields.ts';
import type { Facts, Values } from '../definition/value.ts';
import type { Step } from '../definition/workflow.ts';
import { CountersignError } from '../errors.ts';
import type { Counts } from '../machine/ledger.ts';
import { type Reading, type RecordRef, rowKeyOf, type Source } from '../machine/readings.ts';
import { areSiblings, type Entry, entryAt, stepOf } from '../machine/run.ts';
import type { StepData } from '../machine/step-data.ts';
import { type OpenRun, recordsOf } from '../runs/open-run.ts';
import type { User } from '../store/users.ts';
import type { Acting, Outside, Situation } from './execution.ts';
import { type EarlierResult, earlierResults } from './results.ts';

/** Where and when a value was read. */
export interface Moment {
  stepIndex: number;
  asOf?: number;
}

/** One step's view of its run and of the database. It notes every record that is read through it. */
export class StepView {
  readonly core: Core;
  readonly open: OpenRun;
  readonly outside: Outside;
  readonly user: User;
  readonly records: Records;
  readonly step: Step;
  /** What the entry holds from earlier: its question and answer, or an intent that was not performed. */
  readonly stored: StepData;
  readonly #sources = new Map<string, Source>();
  #results: Map<string, EarlierResult> | undefined;
  #record: Promise<FoundRecord> | undefined;

  /**
   * `earlier` is given for a step that reads once more. It then sees what others have changed since, and not what
   * the run's own later steps have.
   */
  constructor(
    readonly situation: Situation,
    readonly acting: Acting,
    readonly entry: Entry,
    readonly earlier?: StepData & Moment,
  ) {
    this.core = situation.core;
    this.open = situation.open;
    this.outside = situation.outside;
    this.user = acting.user;
    this.records = acting.records;
    this.step = stepOf(this.open.plan, this.open.run, entry);
    this.stored = this.dataOf(entry);
  }

  get results(): Map<string, EarlierResult> {
    this.#results ??= earlierResults(this);

    return this.#results;
  }

  get sources(): Source[] {
    return [...this.#sources.values()];
  }

  /** How many of the run's alterations the step sees. */
  get asOf(): number {
    return this.earlier ? (this.earlier.asOf ?? 0) : this.situation.index.ledger.lastOrdinal;
  }

  /** The record that the step works on, if it has one. */
  get subject(): RecordRef | undefined {
    return this.#finder?.record ?? recordsOf(this.open.run)[0];
  }

  /** How the run came to the step's record: the links that it followed, and the lists that it was in. */
  get wayToSubject(): Reading[] {
    const finder = this.#finder;

    return finder ? this.expected(finder.basis, finder) : [];
  }

  get #finder(): (StepData & Moment) | undefined {
    const { frame } = this.entry;
    if (this.step.on === undefined)
      return frame === undefined ? undefined : { ...this.open.data.steps[frame], stepIndex: frame };

    const loaded = this.results.get(this.step.on);
    if (loaded?.record) return loaded;

    throw new CountersignError(
      'unprocessable',
      `The step "${this.step.on}" has not loaded a record on this path.`,
    );
  }

  get target(): RecordRef {
    const { subject } = this;
    if (subject) return subject;

    throw new CountersignError('unprocessable', 'This step needs a record, and the run has none.');
  }

  dataOf({ stepIndex }: Pick<Entry, 'stepIndex'>): StepData {
    return this.open.data.steps[stepIndex] ?? {};
  }

  entriesAt(stepIndexes: number[]): Entry[] {
    return stepIndexes
      .map((stepIndex) => this.open.run.history[stepIndex])
      .filter((entry) => entry !== undefined);
  }

  /** What the database holds in place of these readings, if nobody else has changed it. */
  expected(readings: Reading[] = [], moment: Moment): Reading[] {
    const { ledger } = this.situation.index;
    const { asOf } = this;
    if ((moment.asOf ?? 0) >= asOf) return readings;

    const ledTo = this.#since(moment);

    return readings.map((reading) =>
      ledger.after(reading, (noted) => noted.alteration.ordinal <= asOf && ledTo(noted)),
    );
  }

  /** The run's own alterations that the step is not to see. */
  get unseen(): Counts {
    const { earlier } = this;
    const ledTo = earlier && this.#since(earlier);

    return (noted) => !noted.alteration.isByOthers && ledTo?.(noted) === true;
  }

  /** A change that the run made on another branch counts like anybody's. */
  #since({ stepIndex, asOf = 0 }: Moment): Counts {
    const { run } = this.open;
    const origin = entryAt(run, entryAt(run, stepIndex).renews ?? stepIndex);
    const { rereadAsOf = 0 } = this.dataOf({ stepIndex });

    return ({ alteration: { ordinal, isByOthers }, stepIndex: maker }) =>
      ordinal > asOf && (isByOthers ? ordinal > rereadAsOf : !areSiblings(run, origin, entryAt(run, maker)));
  }

  /** The row as the step is to see it. */
  asSeen(collection: string, { id, values }: FoundRecord): FoundRecord {
    if (!this.earlier) return { id, values };

    const { ledger } = this.situation.index;
    const { unseen } = this;

    return {
      id,
      values: mapFields(
        values,
        (value, field) => ledger.before({ collection, id, field, value }, unseen).value,
      ),
    };
  }

  drawOn(records: Source[] = []): void {
    for (const { collection, id, isNoRow } of records) {
      const key = rowKeyOf({ collection, id });

      if (!isNoRow) this.#sources.set(key, { collection, id });
      // All the rows of a collection go under the same key, and fewer people may read those.
      else if (!this.#sources.has(key)) this.#sources.set(key, { collection, id, isNoRow });
    }
  }

  record(): Promise<FoundRecord> {
    this.#record ??= this.read(this.target);

    return this.#record;
  }

  async read({ collection, id }: RecordRef): Promise<FoundRecord> {
    const found = await this.records.get(collection, id);
    if (!found)
      throw new CountersignError(
        'not_found',
        `"${collection}" has no record "${id}" that the run's user can read.`,
      );
    this.drawOn([{ collection, id: found.id }]);

    return this.asSeen(collection, found);
  }

  /** The collection that a relation of the step's record leads to. */
  collectionBehind(relation: string): string {
    const { collection } = this.target;
    const found = this.records.describe(collection).relations.find(({ name }) => name === relation);
    if (found) return found.targetCollection;

    const [unread] = this.core.database.catalog().unread ?? [];
    if (unread !== undefined) throw notReachedError(unread);

    throw new CountersignError('unprocessable', `"${collection}" has no relation "${relation}".`);
  }

  facts(values: Values, collection = this.target.collection): Facts {
    return factsOf(this.records.describe(collection), values);
  }
}
