import type { Collection } from '../catalog.ts';
import type { Workflow } from '../workflow.ts';
import { distinctFields, type FieldRef, fieldKey, type Mask, type Sight } from './mask.ts';
import { eitherOf, fieldsOf, NO_FIELD, type Origin, partAt } from './origin.ts';
import { flowOfStep, type StepFlow, SUPPLIED, UNKNOWN } from './step-flow.ts';

/** A workflow with those that its steps open, by step id. */
export interface Nest {
  workflow: Workflow;
  children: ReadonlyMap<string, Nest>;
  /** Other versions, which the same run has followed. */
  earlier?: ReadonlyMap<number, Nest>;
}

export interface FlowContext {
  collections: ReadonlyMap<string, Collection>;
  /** Whether the model is sent this field's true value under some role. */
  reachesModel(field: FieldRef): boolean;
  quotedBy(action: string): FieldRef[];
}

/** Where the values of a run can come from, on any path. It is read off the workflow, so it holds for every run. */
export interface Flow {
  steps: ReadonlyMap<Workflow, ReadonlyMap<string, StepFlow>>;
  /** By `fieldKey`: the fields from which the run computes what it writes there. */
  copies: ReadonlyMap<string, FieldRef[]>;
  /** By `fieldKey` of an input or a form's field: the fields that it is written to. */
  destinations: ReadonlyMap<string, FieldRef[]>;
}

type Flows = Map<Workflow, Map<string, StepFlow>>;

function outputOf({ workflow }: Nest, flows: Flows): Origin {
  const ends = workflow.steps.filter(({ type }) => type === 'end');

  return eitherOf(ends.map(({ id }) => partAt(flows.get(workflow)?.get(id)?.result ?? NO_FIELD, 'output')));
}

function follow({ workflow, children }: Nest, context: FlowContext, flows: Flows): void {
  if (flows.has(workflow)) return;

  const own = new Map<string, StepFlow>();
  const results = new Map<string, Origin>();
  const steps: Origin = { kind: 'parts', parts: results };
  flows.set(workflow, own);
  for (const child of children.values()) follow(child, context, flows);

  const everything = (): FieldRef[][] =>
    [...own.values()].map(({ drawn, result }) => distinctFields([...drawn, ...fieldsOf(result)]));

  // A loop lets a step name one that stands later in the file, so the steps are gone through until nothing is added.
  for (let known = -1, found = everything(); found.flat().length > known; found = everything()) {
    known = found.flat().length;
    const consulted = distinctFields(found.flat()).filter(context.reachesModel);

    for (const step of workflow.steps) {
      const child = children.get(step.id);
      const childOutput = child ? outputOf(child, flows) : NO_FIELD;
      const flow = flowOfStep({ ...context, workflow, steps, consulted, childOutput }, step);

      own.set(step.id, flow);
      // An end's output may hold all the results, and so must not be among them.
      if (step.type !== 'end') results.set(step.id, flow.result);
    }
  }
}

export function flowOf(nest: Nest, context: FlowContext): Flow {
  const steps: Flows = new Map();
  const copies = new Map<string, FieldRef[]>();
  const destinations = new Map<string, FieldRef[]>();
  const add = (to: Map<string, FieldRef[]>, { collection, field }: FieldRef, fields: FieldRef[]): unknown =>
    to.set(fieldKey(collection, field), [...(to.get(fieldKey(collection, field)) ?? []), ...fields]);
  for (const each of [nest, ...(nest.earlier?.values() ?? [])]) follow(each, context, steps);

  for (const writing of stepFlowsOf({ steps }).flatMap(({ written, handed }) => [...written, ...handed])) {
    const sources = distinctFields(fieldsOf(writing.origin));
    const [only] = sources;

    add(copies, writing, sources);
    if (sources.length === 1 && only?.collection.startsWith(SUPPLIED)) add(destinations, only, [writing]);
  }

  // An input that is handed to a sub-workflow goes wherever that one's input goes.
  for (const [key, first] of destinations) {
    const reached = new Set(first);
    for (const { collection, field } of reached)
      for (const further of destinations.get(fieldKey(collection, field)) ?? []) reached.add(further);
    destinations.set(key, [...reached]);
  }

  return { steps, copies, destinations };
}

export function stepFlowsOf({ steps }: Pick<Flow, 'steps'>): StepFlow[] {
  return [...steps.values()].flatMap((each) => [...each.values()]);
}

/** Within a run, a field into which it copies a masked value is masked too, and so is an input that becomes one. */
export function sightWithin({ copies, destinations }: Flow, sight: Sight): Sight {
  const ownMask = ({ collection, field }: FieldRef): Mask | undefined =>
    sight.hides(collection, field) || collection === UNKNOWN.collection
      ? {}
      : sight.maskOf(collection, field);

  function maskOf(collection: string, field: string, passed = new Set<string>()): Mask | undefined {
    const key = fieldKey(collection, field);
    if (passed.has(key)) return undefined;
    passed.add(key);

    const own = [{ collection, field }, ...(destinations.get(key) ?? [])].map(ownMask).find(Boolean);
    // What another field's mask hides must not show in the end that this one keeps.
    const isCopy = copies
      .get(key)
      ?.some(
        (each) =>
          !(own && each.collection.startsWith(SUPPLIED)) && maskOf(each.collection, each.field, passed),
      );

    return isCopy ? {} : own;
  }

  return sight.isLimited ? { ...sight, maskOf: (collection, field) => maskOf(collection, field) } : sight;
}
