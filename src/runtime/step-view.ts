import type { Core } from '../core.ts';
import type { FoundRecord, Records } from '../data/records.ts';
import type { Facts, Values } from '../definition/value.ts';
import type { Step } from '../definition/workflow.ts';
import { CountersignError } from '../errors.ts';
import { afterOwnWrites } from '../machine/readings.ts';
import { type Entry, stepOf } from '../machine/run.ts';
import type { Reading, RecordRef, StepData } from '../machine/step-data.ts';
import { type OpenRun, recordsOf } from '../runs/open-run.ts';
import type { User } from '../store/users.ts';
import type { Acting, Execution, Outside } from './execution.ts';
import { type EarlierResult, earlierResults, factsOf } from './results.ts';

/** One step's view of its run and of the database. It notes every record that is read through it. */
export class StepView {
  readonly core: Core;
  readonly open: OpenRun;
  readonly user: User;
  readonly records: Records;
  readonly outside: Outside;
  readonly entry: Entry;
  readonly step: Step;
  /** What the entry holds from earlier: its question and answer, or an intent that was not performed. */
  readonly stored: StepData;
  readonly #sources = new Map<string, RecordRef>();
  #results: Map<string, EarlierResult> | undefined;
  #record: Promise<FoundRecord> | undefined;
  #afterOwnWrites: ReturnType<typeof afterOwnWrites> | undefined;

  constructor(execution: Execution, { user, records }: Acting) {
    const { open, entry } = execution;
    this.core = execution.core;
    this.open = open;
    this.user = user;
    this.records = records;
    this.outside = execution.outside;
    this.entry = entry;
    this.step = stepOf(open.plan, open.run, entry);
    this.stored = execution.dataOf(entry);
  }

  get results(): Map<string, EarlierResult> {
    this.#results ??= earlierResults(this.open, this.entry);

    return this.#results;
  }

  get sources(): RecordRef[] {
    return [...this.#sources.values()];
  }

  /** The record that the step works on, if it has one. */
  get subject(): RecordRef | undefined {
    const { run, data } = this.open;
    const { frame } = this.entry;
    if (this.step.on === undefined)
      return (frame === undefined ? undefined : data.steps[frame]?.record) ?? recordsOf(run)[0];

    const loaded = this.results.get(this.step.on)?.record;
    if (loaded) return loaded;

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

  /** The reading, or what one of the run's own effects has made of it since. */
  asRunLeftIt(reading: Reading, asOf = 0): Reading {
    this.#afterOwnWrites ??= afterOwnWrites(this.open.data);

    return this.#afterOwnWrites(reading, asOf);
  }

  drawOn(records: RecordRef[] = []): void {
    for (const { collection, id } of records)
      this.#sources.set(JSON.stringify([collection, id]), { collection, id });
  }

  record(): Promise<FoundRecord> {
    this.#record ??= this.read(this.target);

    return this.#record;
  }

  async read({ collection, id }: RecordRef, records = this.records): Promise<FoundRecord> {
    const found = await records.get(collection, id);
    if (!found) {
      throw new CountersignError(
        'not_found',
        `"${collection}" has no record "${id}" that the run's user can read.`,
      );
    }
    this.drawOn([{ collection, id: found.id }]);

    return found;
  }

  /** The collection that a relation of the step's record leads to. */
  collectionBehind(relation: string): string {
    const { collection } = this.target;
    const found = this.records.describe(collection).relations.find(({ name }) => name === relation);
    if (found) return found.targetCollection;

    throw new CountersignError('unprocessable', `"${collection}" has no relation "${relation}".`);
  }

  facts(values: Values, collection = this.target.collection): Facts {
    return factsOf(this.records.describe(collection), values);
  }
}
