import { isDeepStrictEqual } from 'node:util';
import { asideOf, requirementOf, wayAfterFailure } from '../../definition/asides.ts';
import { type Catalog, factsOf } from '../../definition/catalog.ts';
import type { Scope, ScopeUser } from '../../definition/expression.ts';
import { branchesOf, hasEffect, nextStepId, titleOf } from '../../definition/graph.ts';
import type { Facts, Value } from '../../definition/value.ts';
import type { Step, StepOf, Workflow } from '../../definition/workflow.ts';
import type { RecordRef } from '../../machine/readings.ts';
import { type Entry, type Plan, stepOf } from '../../machine/run.ts';
import { recordsOf } from '../open-run.ts';
import {
  type Asked,
  askedAt,
  effectAt,
  inputsAt,
  isMetAt,
  optionAt,
  outputAt,
  ownPartOf,
} from './evaluate-step.ts';
import type { Past } from './past.ts';

const MAX_PASSAGES = 2000;
const UNKNOWN: Facts = { values: {} };

/** One step of a retraced run. What cannot be worked out is absent, and is then compared as it is written. */
export interface Passage {
  /** Its id, after those of the steps that it runs inside. */
  place: string;
  step: Step;
  asked?: Asked;
  effect?: unknown;
}

export interface Trace {
  passages: Passage[];
  /** Why the way on from the last passage is not known. */
  lostBecause?: string;
}

export interface Setting {
  past: Past;
  catalog: Catalog;
  user: ScopeUser;
  timeZone?: string;
  /** Whether the step computes with a value that is masked for whoever asks. */
  isMasked(workflow: Workflow, step: Step): boolean;
}

/** One workflow within the run. `frame` names the past's own run of it, and is NaN where there was none. */
interface Level {
  plan: Plan;
  prefix: string;
  frame: number | undefined;
  record: RecordRef | undefined;
  inputs: Facts;
  steps: Record<string, Facts>;
  loaded: Map<string, RecordRef | undefined>;
  visitCounts: Map<string, number>;
  output?: Value;
}

/** Takes a version along the values and the answers of a past run. Where nobody was asked then, they are taken to agree. */
class Retracing {
  readonly trace: Trace = { passages: [] };
  /** How far the past had come. */
  #stepIndex = 0;

  constructor(private readonly setting: Setting) {}

  /** Says whether it came to `until`, and not to an end or to a step that it cannot get past. */
  walk(level: Level, first: string | undefined, until?: string): boolean {
    const { steps } = level.plan.workflow;

    for (let id = first; id !== until; ) {
      const step = steps.find((each) => each.id === id);
      if (!step || this.trace.lostBecause) return false;
      if (this.trace.passages.length >= MAX_PASSAGES) return this.#lose('it is too long') ?? false;

      id = this.#pass(level, step);
      if (id === undefined) return false;
    }

    return true;
  }

  #lose(because: string): undefined {
    this.trace.lostBecause ??= because;
  }

  #pass(level: Level, step: Step): string | undefined {
    const { past } = this.setting;
    const count = level.visitCounts.get(step.id) ?? 0;
    const visits = past.visitsOf(level.frame, step.id).filter(({ item }) => !item);
    const visit = visits[count];
    level.visitCounts.set(step.id, count + 1);
    this.#stepIndex = visit?.stepIndex ?? this.#stepIndex;

    const scope = this.#scopeOf(level, step);
    const isMet = this.#isMet(step, scope, visit);
    const passage: Passage = {
      place: level.prefix + step.id,
      step,
      asked: isMet === false ? { count: 0 } : askedAt(step, scope),
    };
    this.trace.passages.push(passage);
    if (isMet === undefined) return this.#lose(`it lacks a value that "${titleOf(step)}" requires`);

    const { declined, overdue, completedBy, error, isUnmet } = visit?.context ?? {};
    level.steps[step.id] = UNKNOWN;
    passage.effect = null;
    if (!isMet) return wayAfterFailure(step, true);
    if (declined && passage.asked?.count !== 0) return asideOf(step, 'decline');
    if (overdue && completedBy === undefined && step.onOverdue && past.isOver(visit)) return step.onOverdue;

    passage.effect = hasEffect(step) ? effectAt(step, scope) : null;
    if (error !== undefined && !isUnmet && past.isOver(visit) && this.#isAsThen(step, visit))
      return step.onError;

    return this.#perform(level, step, scope, visit);
  }

  #perform(level: Level, step: Step, scope: Scope | undefined, visit: Entry | undefined): string | undefined {
    const { past } = this.setting;
    const { workflow } = level.plan;
    const next = nextStepId(workflow, step);
    const found = past.isOver(visit) && this.#isAsThen(step, visit) ? past.dataOf(visit) : {};

    switch (step.type) {
      case 'end':
        level.output = outputAt(step, scope);
        return undefined;
      case 'condition': {
        const then = visit?.context.option;
        const answer = (found.result && then) || optionAt(step, scope, then);
        level.steps[step.id] = { values: { answer: answer ?? null } };

        return answer === undefined
          ? this.#lose(`it lacks a value or an answer that "${titleOf(step)}" goes by`)
          : nextStepId(workflow, step, answer);
      }
      case 'parallel':
        return branchesOf(step).every((first) => this.walk(level, first, next)) ? next : undefined;
      case 'sub-workflow':
      case 'for-each':
        this.#runChildren(level, step, scope, visit);
        return next;
      case 'get-data':
        level.steps[step.id] = scope?.record ?? UNKNOWN;
        return next;
      default:
        level.loaded.set(step.id, found.record);
        level.steps[step.id] = found.result ?? UNKNOWN;
        return next;
    }
  }

  #runChildren(
    level: Level,
    step: StepOf<'sub-workflow' | 'for-each'>,
    scope: Scope | undefined,
    visit?: Entry,
  ): void {
    const { past } = this.setting;
    const plan = level.plan.children.get(step.id);
    const given = inputsAt(step.inputs ?? {}, scope);
    const inputs = given ? { ...level.inputs, values: { ...level.inputs.values, ...given } } : UNKNOWN;
    const run = (opener: Entry | undefined, record: RecordRef | undefined, name = ''): Value | undefined => {
      const child =
        plan &&
        levelOf(plan, `${level.prefix}${step.id}${name} > `, opener?.stepIndex ?? Number.NaN, record, inputs);
      if (child) this.walk(child, plan.workflow.steps[0]?.id);

      return child?.output;
    };

    if (step.type === 'sub-workflow') {
      const output = run(visit, subjectOf(level, step));
      level.steps[step.id] = output === undefined ? UNKNOWN : { values: { output } };
      return;
    }
    if (!visit || level.steps[step.in] === UNKNOWN) {
      this.#lose(`it lacks the records that "${titleOf(step)}" goes through`);
      return;
    }

    const openers = past.visitsOf(level.frame, step.id).filter(({ context }) => context.opensWorkflow);
    const outputs = openers.map((opener) => run(opener, past.dataOf(opener).record, ` ${opener.item}`));
    level.steps[step.id] = outputs.includes(undefined)
      ? UNKNOWN
      : { values: { outputs: outputs as Value[] } };
  }

  #stepThen(visit: Entry): Step {
    const { plan, run } = this.setting.past.open;

    return stepOf(plan, run, visit);
  }

  #isAsThen(step: Step, visit: Entry): boolean {
    return isDeepStrictEqual(ownPartOf(step), ownPartOf(this.#stepThen(visit)));
  }

  #isMet(step: Step, scope: Scope | undefined, visit: Entry | undefined): boolean | undefined {
    const isAsThen = visit && requirementOf(step)?.that === requirementOf(this.#stepThen(visit))?.that;

    return isAsThen ? !visit.context.isUnmet : isMetAt(step, scope);
  }

  #scopeOf(level: Level, step: Step): Scope | undefined {
    const { past, catalog, user, timeZone, isMasked } = this.setting;
    if (isMasked(level.plan.workflow, step)) return undefined;

    const subject = subjectOf(level, step);
    const collection = catalog.collections.get(subject?.collection ?? '');
    const record = subject && collection && factsOf(collection, past.rowAt(subject, this.#stepIndex));
    const now = new Date(past.open.run.history[this.#stepIndex]?.enteredAt ?? 0);

    return { record, steps: { ...level.steps }, inputs: level.inputs, user, now, timeZone };
  }
}

function subjectOf({ record, loaded }: Level, { on }: Step): RecordRef | undefined {
  return on === undefined ? record : loaded.get(on);
}

function levelOf(
  plan: Plan,
  prefix: string,
  frame: Level['frame'],
  record: Level['record'],
  inputs: Facts,
): Level {
  return { plan, prefix, frame, record, inputs, steps: {}, loaded: new Map(), visitCounts: new Map() };
}

export function retrace(plan: Plan, setting: Setting): Trace {
  const { run, data } = setting.past.open;
  const retracing = new Retracing(setting);
  retracing.walk(levelOf(plan, '', undefined, recordsOf(run)[0], data.inputs), plan.workflow.steps[0]?.id);

  return retracing.trace;
}
