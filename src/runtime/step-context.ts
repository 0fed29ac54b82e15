import { scopeUserOf } from '../access/grants.ts';
import type { Core } from '../core/core.ts';
import type { FoundRecord, Records } from '../data/records.ts';
import {
  expressionReferences,
  holds,
  type References,
  references,
  render,
  type Scope,
} from '../definition/expression.ts';
import { modeOf, titleOf } from '../definition/graph.ts';
import type { Facts, Value } from '../definition/value.ts';
import type { Mode, Step } from '../definition/workflow.ts';
import { CountersignError } from '../errors.ts';
import { currentEntry, type Entry, type Plan, planOf, stepOf } from '../machine/run.ts';
import type { Answer, Intent, Question, RecordRef, RunData, StepData } from '../machine/step-data.ts';
import { visibleResultOf } from '../runs/hidden-fields.ts';
import { recordOf } from '../runs/run-access.ts';
import type { Run } from '../store/runs.ts';
import type { User } from '../store/users.ts';
import { earlierResults, factsOf } from './results.ts';

/** What a step has decided. Deciding only reads; an `effect` is performed after it has been committed. */
export type Decision =
  | { kind: 'done'; answer?: string; data?: StepData }
  | { kind: 'ask'; question: Question; reason?: string }
  | { kind: 'effect'; intent: Intent };

export interface Situation {
  core: Core;
  plan: Plan;
  run: Pick<Run, 'state' | 'history' | 'collection' | 'recordId'>;
  data: RunData;
  /** The acting user, and the company's data under their role. */
  user: User;
  records: Records;
  /** A preview calls no model. */
  isPreview?: boolean;
}

/** One step's view of its run. It notes every record that the step's expressions draw on. */
export class StepContext {
  readonly entry: Entry;
  readonly step: Step;
  readonly mode: Mode;
  readonly results: Map<string, StepData>;
  /** The question that was asked at this entry, and its answer, once there is one. */
  readonly question: Question | undefined;
  readonly answer: Answer | undefined;
  reasoning: string | undefined;
  readonly #sources: RecordRef[];
  #record: Promise<FoundRecord> | undefined;

  constructor(readonly situation: Situation) {
    const { plan, run, data } = situation;
    this.entry = currentEntry(run);
    this.step = stepOf(plan, run, this.entry);
    this.results = earlierResults(run, data);

    const stored = this.entry.phase === 'answered' ? data.steps[this.entry.stepIndex] : undefined;
    this.question = stored?.question;
    this.answer = stored?.answer;
    this.#sources = [...(stored?.sources ?? [])];

    // Whoever revises the model's decision wants to make it themselves.
    const overrulesModel = this.step.ai && this.entry.originalStepIndex !== undefined;
    this.mode = overrulesModel && modeOf(this.step) === 'auto' ? 'confirm' : modeOf(this.step);
  }

  /** The record that the step works on. */
  get target(): RecordRef {
    const { run, data } = this.situation;
    const { frame } = this.entry;
    if (this.step.on === undefined)
      return (frame === undefined ? undefined : data.steps[frame]?.record) ?? recordOf(run);

    const loaded = this.results.get(this.step.on)?.record;
    if (loaded) return loaded;

    throw new CountersignError(
      'unprocessable',
      `The step "${this.step.on}" has not loaded a record on this path.`,
    );
  }

  /** Whether the step may go ahead without asking. */
  get isCleared(): boolean {
    return this.mode === 'auto' || this.answer !== undefined;
  }

  /** What the step leaves with its entry, whatever it decides. */
  get trace(): StepData {
    return { sources: this.#sources, ...(this.reasoning !== undefined && { reasoning: this.reasoning }) };
  }

  drawOn(records: RecordRef[] = []): void {
    for (const { collection, id } of records) {
      const isKnown = this.#sources.some((source) => source.id === id && source.collection === collection);
      if (!isKnown) this.#sources.push({ collection, id });
    }
  }

  record(): Promise<FoundRecord> {
    this.#record ??= this.read(this.target);

    return this.#record;
  }

  async read({ collection, id }: RecordRef): Promise<FoundRecord> {
    const found = await this.situation.records.get(collection, id);
    if (!found) {
      throw new CountersignError(
        'not_found',
        `"${collection}" has no record "${id}" that the run's user can read.`,
      );
    }
    this.drawOn([{ collection, id: found.id }]);

    return found;
  }

  facts(values: FoundRecord['values'], collection = this.target.collection): Facts {
    return factsOf(this.situation.records.describe(collection), values);
  }

  async render<Template extends Value>(template: Template): Promise<Value> {
    return render(template, await this.scope(references(template)));
  }

  async holds(expression: string): Promise<boolean> {
    return holds(expression, await this.scope(expressionReferences(expression)));
  }

  async scope(needed: References): Promise<Scope> {
    const { core, plan, run, data, user } = this.situation;
    const steps: [string, Facts][] = [];

    for (const [id, found] of this.results) {
      const isNeeded = needed.steps === 'all' || needed.steps.includes(id);
      const result = isNeeded && visibleResultOf(core.settings, found);
      if (!result) continue;

      steps.push([id, result]);
      this.drawOn(found.sources);
    }

    // A sub-workflow sees the run's inputs, and null for those that only it declares.
    const declared = Object.keys(planOf(plan, run, this.entry.frame).workflow.inputs ?? {});
    const values = { ...Object.fromEntries(declared.map((name) => [name, null])), ...data.inputs.values };

    return {
      record: needed.record ? this.facts((await this.record()).values) : undefined,
      steps: Object.fromEntries(steps),
      inputs: { ...data.inputs, values },
      user: scopeUserOf(user),
      now: new Date(core.now()),
    };
  }

  async ask(question: Omit<Question, 'title' | 'prompt'>, reason?: string): Promise<Decision> {
    const title = String(await this.render(titleOf(this.step)));
    const prompt = this.step.prompt === undefined ? undefined : String(await this.render(this.step.prompt));

    return { kind: 'ask', question: { ...question, title, prompt }, reason };
  }
}
