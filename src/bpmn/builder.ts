import { ASIDE_KINDS, asideOf, withAside } from '../definition/asides.ts';
import { MAX_STEPS_PER_WORKFLOW, type Step } from '../definition/workflow.ts';
import { CountersignError } from '../errors.ts';
import { freshNames } from './ids.ts';
import { type Element, inWords } from './model.ts';
import { lanesOfElements, notesIn, withContents } from './notes.ts';
import type { SavedStep } from './saved.ts';

/** A process, or one use of a sub-process, whose elements all become steps of the one workflow. */
export interface Scope {
  container: Element;
  /** The step that comes once every path in the scope has ended. */
  rest: string;
  parent?: Scope;
  lane?: string;
  /** The boundary events of the sub-process, by the id of their steps. */
  boundaries: Map<string, Element>;
}

/** The element that a step was made for. */
export interface Origin {
  element: Element;
  scope: Scope;
}

export interface Texts {
  title?: string;
  prompt?: string;
}

const MAX_ID_STEM = 80;

/** A step that the run passes by itself. */
export function passage(id: string, next: string, texts: Texts = {}): Step {
  return { id, type: 'condition', ...texts, mode: 'auto', options: [{ answer: 'Continue', next }] };
}

/** Another tool's text, in which nothing is an expression. */
export function literal(text: string | undefined): string | undefined {
  return text?.replaceAll('${{', () => "${{ '${{' }}") || undefined;
}

/** The builder spells out every link, so the order of steps plays no part in where one leads. */
function onwardOf(step: Step): (string | undefined)[] {
  if (step.type === 'parallel') return step.branches;

  return step.type === 'condition' ? step.options.map(({ next }) => next) : [step.next];
}

/** The workflow while it is being read from a diagram. */
export class WorkflowBuilder {
  readonly definitions: Element;
  readonly collection: string;
  readonly notes: Map<Element, string[]>;
  readonly lanes: Map<Element, string[]>;
  readonly steps = new Map<string, Step>();
  readonly saved = new Map<string, SavedStep>();
  readonly origins = new Map<string, Origin>();
  /** Gateways that wait for `all` the flows into them, or only for those that were `begun`. */
  readonly joins = new Map<string, 'all' | 'begun'>();
  /** Forks that a run may pass by, taking only some of their branches. */
  readonly optionalForks = new Set<string>();
  /** Ends of one path, which leave other paths running. */
  readonly stops = new Set<string>();
  /** Steps that break off all else in a sub-process. */
  readonly breaks = new Map<string, Scope>();
  readonly #claimed = new Set<string>();
  #fresh: (base: string) => string;

  constructor(definitions: Element, collection: string) {
    this.definitions = definitions;
    this.collection = collection;
    this.notes = notesIn(definitions);
    this.lanes = lanesOfElements(definitions);
    this.#fresh = freshNames([]);
  }

  /** Keeps these ids, and those of all elements, from being given to an added step. */
  reserve(ids: string[]): void {
    const elements = withContents(this.definitions.rootElements ?? []);

    this.#fresh = freshNames([...ids, ...elements.map(({ id }) => id)]);
  }

  freshId(stem: string, suffix?: string): string {
    return this.#fresh([stem.slice(0, MAX_ID_STEM), suffix ?? []].flat().join('-'));
  }

  /** The id itself the first time, and a fresh one after that. */
  claim(id: string): string {
    const free = this.#claimed.has(id) ? this.freshId(id) : id;
    this.#claimed.add(free);
    if (this.#claimed.size > 2 * MAX_STEPS_PER_WORKFLOW) this.assertNotTooLarge(0, this.#claimed.size);

    return free;
  }

  /** `spare` allows for the added end, which may yet be dropped. */
  assertNotTooLarge(spare: number, coming = 0): void {
    if (this.steps.size + coming <= MAX_STEPS_PER_WORKFLOW + spare) return;

    throw new CountersignError('too_large', `The diagram has more than ${MAX_STEPS_PER_WORKFLOW} steps.`);
  }

  add(step: Step, { element, scope }: Origin): string {
    this.steps.set(step.id, step);
    this.origins.set(step.id, { element, scope });
    this.assertNotTooLarge(1);

    return step.id;
  }

  step(id: string): Step {
    return this.steps.get(id) as Step;
  }

  originOf(id: string): Origin {
    return this.origins.get(id) as Origin;
  }

  /** Records on a step that `element` does not run as drawn. `reason` goes on from the element's name. */
  mark(id: string, reason: string, element = this.originOf(id).element): void {
    const step = this.step(id);

    step.unresolved = [...new Set([...(step.unresolved ?? []), `The ${inWords(element)} ${reason}`])];
  }

  /** Where a thread goes from a step. It comes to a fork's `next` only through the branches. */
  linksOf(id: string): string[] {
    const step = this.step(id);

    if (step.type === 'end') return [];

    const exceptions = ASIDE_KINDS.map((kind) => asideOf(step, kind));

    return [...onwardOf(step), ...exceptions].filter((to) => to !== undefined);
  }

  /** The steps from `first` on, nearest first. Those in `limits` are included, and not passed. */
  reach(first: string, limits: string[] = []): Set<string> {
    const reached = new Set([first]);

    for (const id of reached) {
      for (const to of limits.includes(id) ? [] : this.linksOf(id)) reached.add(to);
    }

    return reached;
  }

  redirect(id: string, from: string, to: string): void {
    const step = this.step(id);

    if (step.next === from) step.next = to;
    for (const kind of ASIDE_KINDS)
      if (asideOf(step, kind) === from) Object.assign(step, withAside(step, kind, to));
    if (step.type === 'parallel') step.branches = step.branches.map((each) => (each === from ? to : each));
    if (step.type === 'condition') {
      step.options = step.options.map((option) => (option.next === from ? { ...option, next: to } : option));
    }
  }

  dropIfUnused(id: string): void {
    const isUsed = [...this.steps.values()].some(
      (step) => step.next === id || this.linksOf(step.id).includes(id),
    );

    if (!isUsed) this.steps.delete(id);
  }
}
