import { scopeUserOf } from '../access/grants.ts';
import type { Use } from '../definition/cel/compile.ts';
import { exactUsesOf } from '../definition/cel/row-uses.ts';
import { expressionsIn, templatesIn } from '../definition/cel/template.ts';
import type { Scope } from '../definition/expression.ts';
import { mapFields } from '../definition/fields.ts';
import { defaultsOf } from '../definition/form.ts';
import type { Facts, Value, Values } from '../definition/value.ts';
import type { Reading } from '../machine/readings.ts';
import { readingsOf } from '../machine/readings.ts';
import { openersOf, planOf } from '../machine/run.ts';
import type { StepData } from '../machine/step-data.ts';
import { authorOfRun } from '../runs/open-run.ts';
import { namedBy, resultOf, type ScopeOptions } from './step-results.ts';
import type { Moment, StepView } from './step-view.ts';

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

/** The steps around the view's that have given their sub-workflow inputs, outermost first. */
function giversAround(view: StepView): (StepData & Moment)[] {
  return openersOf(view.open.run, view.entry)
    .map(({ stepIndex }) => ({ ...view.dataOf({ stepIndex }), stepIndex }))
    .filter(({ inputs }) => inputs)
    .reverse();
}

/** A sub-workflow sees what it was given, else the run's inputs, else its own defaults. */
function inputsOf({ open: { plan, run, data }, entry }: StepView, givers: StepData[]): Facts {
  if (entry.frame === undefined) return data.inputs;

  const own = defaultsOf(planOf(plan, run, entry).workflow.inputs);
  const layers = [own, data.inputs, ...givers.flatMap(({ inputs }) => inputs ?? [])];
  const given: Values = Object.assign({}, ...layers.map(({ values }) => values));

  return {
    values: mapFields(
      given,
      (value, name) => value ?? (Object.hasOwn(own.values, name) ? own.values[name] : null) ?? null,
    ),
    types: Object.assign({}, ...layers.map(({ types }) => types)),
  };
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

  const givers = giversAround(context);
  for (const giver of namedBy(uses, 'inputs')() ? givers : []) {
    drawn.asRead = drawn.asRead.concat(giver.basis ?? []);
    drawn.earlier = drawn.earlier.concat(context.expected(giver.basis, giver));
    context.drawOn(giver.sources);
  }

  const scope = {
    record,
    steps: Object.fromEntries(steps),
    inputs: inputsOf(context, givers),
    user: { ...scopeUserOf(context.user), channel: authorOfRun(context.open.run).channel },
    now: new Date(context.core.now()),
    timeZone: context.core.settings.timeZone,
  };

  return { scope, drawn };
}
