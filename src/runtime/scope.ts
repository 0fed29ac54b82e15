import { scopeUserOf } from '../access/grants.ts';
import type { Use } from '../definition/cel/compile.ts';
import { exactUsesOf } from '../definition/cel/row-uses.ts';
import { expressionsIn, templatesIn } from '../definition/cel/template.ts';
import type { Scope } from '../definition/expression.ts';
import type { Facts, Value } from '../definition/value.ts';
import type { Reading } from '../machine/readings.ts';
import { readingsOf } from '../machine/readings.ts';
import { planOf } from '../machine/run.ts';
import { authorOfRun } from '../runs/open-run.ts';
import { namedBy, resultOf, type ScopeOptions } from './step-results.ts';
import type { StepView } from './step-view.ts';

/** The record values that a template came from, however indirectly. */
export interface Drawn {
  /** Through `record`. */
  live: Reading[];
  /** Through `steps`, and on the way to the step's record: each as the database should have it now. */
  earlier: Reading[];
  /** Those of `steps` as they were when they were read, whatever the run has made of them since. */
  asRead: Reading[];
}

export function usesIn(template: Value): Use[] {
  return templatesIn(template).flatMap(({ source }) => expressionsIn(source).flatMap(exactUsesOf));
}

function inputsOf({ open: { plan, run, data }, entry }: StepView): Facts {
  // A sub-workflow sees the run's inputs, and null for those that only it declares.
  const declared = Object.keys(planOf(plan, run, entry.frame).workflow.inputs ?? {});
  const values = { ...Object.fromEntries(declared.map((name) => [name, null])), ...data.inputs.values };

  return { ...data.inputs, values };
}

/** Only what the parsed expressions name is read, and exactly that is what they rest on. */
export async function scopeFor(
  context: StepView,
  uses: Use[],
  options: ScopeOptions = {},
): Promise<{ scope: Scope; drawn: Drawn }> {
  const drawn: Drawn = { live: [], earlier: [], asRead: [] };
  const steps: [string, Facts][] = [];
  let record: Facts | undefined;

  if (namedBy(uses, 'record')()) {
    const { collection } = context.target;
    const { id, values } = await context.record();
    const isNamed = namedBy(uses, 'record');

    record = context.facts(values);
    drawn.live = readingsOf({ collection, id }, values).filter(({ field }) => isNamed(field));
    drawn.earlier = context.wayToSubject;
  }

  for (const [id, source] of namedBy(uses, 'steps')() ? context.results : []) {
    if (!namedBy(uses, 'steps', id)()) continue;

    const { facts, readings, newer } = resultOf(context, source, uses, options);
    steps.push([id, facts]);
    drawn.asRead = drawn.asRead.concat(readings);
    drawn.earlier = drawn.earlier.concat(context.expected(readings, source), newer);
    context.drawOn(source.sources);
  }

  const scope = {
    record,
    steps: Object.fromEntries(steps),
    inputs: inputsOf(context),
    user: { ...scopeUserOf(context.user), channel: authorOfRun(context.open.run).channel },
    now: new Date(context.core.now()),
  };

  return { scope, drawn };
}
