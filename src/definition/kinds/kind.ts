import type { z } from 'zod';
import type { Collection, Field } from '../catalog.ts';
import type { CheckContext } from '../checks/context.ts';
import type { Finding } from '../document/problem.ts';
import type { Slot } from '../form.ts';
import type { CommonKeys, KeyMeaning, Mode } from './common-keys.ts';

/** What is known about a step's surroundings without running it. */
export interface Place {
  context: CheckContext;
  workflowName: string;
  /** The names of the workflow's inputs. */
  inputs: string[];
  /** The collection of the step's record, unless a mistake that is reported elsewhere hides it. */
  collection: Collection | undefined;
  /** False in a workflow with no collection. */
  hasRecord: boolean;
  mode: Mode;
  /** The earlier steps that list records, each with their collection. */
  listings(): { name: string; collection: Collection | undefined }[];
}

type Of<Step, Result> = (step: Step, place: Place) => Result;

/** How the editor takes a key's value. `web/` has one component for each widget. */
export type Input<Step> =
  /** With `none`, the key may be left out. */
  | { widget: 'choice'; options: Of<Step, string[]>; none?: string }
  | { widget: 'choices'; options: Of<Step, string[]>; none: string }
  /** Without slots, any name may be typed. */
  | { widget: 'values'; slots: Of<Step, Slot[] | undefined> }
  | { widget: 'filter'; collection: Of<Step, Collection | undefined> }
  | { widget: 'action-values'; action: (step: Step) => string }
  /** These two ask the connector which tools it has. */
  | { widget: 'tool'; connector: (step: Step) => string }
  | { widget: 'tool-arguments'; connector: (step: Step) => string; tool: (step: Step) => string }
  | { widget: 'text'; example: string; isRequired?: true; isLong?: true }
  | { widget: 'names'; example: string }
  | { widget: 'pages' }
  | { widget: 'count'; none: string; max: number }
  | { widget: 'sort' | 'figures'; fields: Of<Step, Field[]> }
  | { widget: 'addresses' | 'branches' | 'writes' | 'flag' | 'requirement' | 'form' | 'options' | 'value' };

export interface Key<Step> extends KeyMeaning {
  label: string;
  input: Input<Step>;
}

export type Icon =
  | 'book'
  | 'clock'
  | 'database'
  | 'flag'
  | 'fork'
  | 'globe'
  | 'hand-up'
  | 'lightning'
  | 'link'
  | 'list'
  | 'mail'
  | 'pencil'
  | 'plug'
  | 'repeat'
  | 'search'
  | 'split'
  | 'workflow';

/** A way on from a step that is done. Without `to`, it leads to the step's `next`, or else to the step below. */
export interface Exit {
  answer?: string;
  when?: string;
  to?: string;
}

/** By name, what must exist outside the workflow for a step to run. */
export interface Needs {
  action?: string;
  connector?: string;
  httpConnector?: string;
  email?: true;
  workflow?: string;
}

type OwnKeys<Step> = Omit<Step, keyof CommonKeys | 'type'>;

/** Everything about a kind of step that can be said without running one. */
export interface Description<Step> {
  name: string;
  icon: Icon;
  /** For an assistant that writes a workflow: what its keys take, and what `steps.ID` then holds. */
  brief: string;
  /** What the palette adds. Its `id` is a name that an expression can use after "steps.". */
  blank: OwnKeys<Step> & { id: string; title: string };
  /** In the order of the editor's form. */
  keys: Record<keyof OwnKeys<Step>, Key<Step>>;
  /** A `fixed` mode is the only one, whatever the step says. */
  mode: { default: Mode | ((step: Step) => Mode) } | { fixed: Mode };
  /** Its `type` in a run's history. A `task` has the kind as its `taskType`. */
  wireType: 'task' | 'condition' | 'end' | 'escalation' | 'sub-workflow';
  /** Its shape in a diagram, and so its BPMN element. */
  shape: 'task' | 'gateway' | 'fork' | 'wait' | 'call' | 'end';
  /** Whether it works on its record, other than through expressions. */
  usesRecord: boolean | ((step: Step) => boolean);
  /** What it does outside the run, which decides what happens after a crash. */
  effect: Of<Step, 'database-write' | 'idempotent-call' | 'call'> | 'none';
  /** Whether it can come to wait even in `auto` mode. */
  mayWait(step: Step): boolean;
  /** Whether it leaves something open that `ai: true` would have the model fill in. */
  leavesOpen(step: Step): boolean;
  needs(step: Step): Needs;
  /** What `steps.ID` holds, or nothing where that cannot be known. The editor offers those that have a type. */
  results: Of<Step, Slot[] | undefined>;
  /** Checks its own keys. Links and expressions are checked for every kind, from `keys`. */
  check: Of<Step, Finding[]>;
  /** Default: one exit, with no answer. */
  exits?(step: Step): Exit[];
  /** The steps that begin side by side. Its exit is taken once each has led there. */
  branches?(step: Step): string[];
  /** For a kind that a later step can name in `on`: the collection of the record that it loads. */
  loads?: Of<Step, Collection | undefined>;
  /** For a step that a later one can name in `in`: the collection of the records that it lists. */
  lists?: Of<Step, { collection: Collection | undefined } | undefined>;
}

export interface StepKind<Schema extends z.ZodType> extends Description<z.output<Schema>> {
  schema: Schema;
}
