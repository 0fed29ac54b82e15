import { leadsOnWithError } from '../asides.ts';
import type { Collection } from '../catalog.ts';
import type { Slot } from '../form.ts';
import { edgesOf, modeOf } from '../graph.ts';
import { kindOf } from '../kinds/all.ts';
import type { Place } from '../kinds/kind.ts';
import type { Step, Workflow } from '../workflow.ts';
import { type CheckContext, named } from './context.ts';

/** What can be known of a workflow without running it: which step may follow which, and on what record. */
export class Outline {
  readonly workflow: Workflow;
  readonly context: CheckContext;
  readonly steps: ReadonlyMap<string, Step>;
  readonly #successors = new Map<Step, Step[]>();
  readonly #later = new Map<Step, Set<Step>>();

  constructor(workflow: Workflow, context: CheckContext) {
    this.workflow = workflow;
    this.context = context;
    this.steps = new Map(workflow.steps.toReversed().map((step) => [step.id, step]));

    for (const step of workflow.steps) {
      const targets = edgesOf(workflow, step).flatMap(({ to }) => this.steps.get(to) ?? []);
      this.#successors.set(step, targets);
    }
  }

  get stepIds(): string[] {
    return this.workflow.steps.map((step) => step.id);
  }

  /** Every step that a run can come to after this one: itself too, in a loop. */
  after(step: Step): Set<Step> {
    const known = this.#later.get(step);
    if (known) return known;

    const reached = new Set(this.#successors.get(step));
    for (const each of reached) {
      for (const successor of this.#successors.get(each) ?? []) reached.add(successor);
    }
    this.#later.set(step, reached);

    return reached;
  }

  /** The collection of the step's record, unless a mistake reported elsewhere hides it. */
  collectionOf(step: Step, seen: Step[] = []): Collection | undefined {
    if (step.on === undefined) return named(this.context.collections, this.workflow.collection);

    const source = this.steps.get(step.on);

    return source && !seen.includes(step) ? this.loadedBy(source, [...seen, step]) : undefined;
  }

  loadedBy(step: Step, seen: Step[] = []): Collection | undefined {
    return kindOf(step).loads?.(step, this.placeOf(step, seen));
  }

  /** The other steps that this one could name in `on`. */
  loadersFor(step: Step): Step[] {
    return this.workflow.steps.filter((each) => each !== step && kindOf(each).loads);
  }

  placeOf(step: Step, seen: Step[] = []): Place {
    const { context, workflow } = this;

    return {
      context,
      workflowName: workflow.name,
      inputs: Object.keys(workflow.inputs ?? {}),
      collection: this.collectionOf(step, seen),
      hasRecord: workflow.collection !== '',
      mode: modeOf(step),
      listings: () => this.#listingsBefore(step),
    };
  }

  #listingsBefore(step: Step): ReturnType<Place['listings']> {
    return this.workflow.steps.flatMap((each) => {
      const listing = kindOf(each).lists?.(each, this.placeOf(each));

      return listing && this.after(each).has(step) ? { name: each.id, ...listing } : [];
    });
  }

  /** What `steps.ID` holds for this step, or nothing where that cannot be known. */
  resultsOf(step: Step): Slot[] | undefined {
    const results = kindOf(step).results(step, this.placeOf(step));
    const approvers: Slot[] = step.approval ? [{ name: 'approvers', type: 'Array' }] : [];
    const error: Slot[] = leadsOnWithError(step) ? [{ name: 'error' }] : [];

    return results && [...results, ...approvers, ...error];
  }
}
