import { scopeUserOf } from '../access/grants.ts';
import type { Use } from '../definition/cel/compile.ts';
import type { Scope } from '../definition/expression.ts';
import type { Facts } from '../definition/value.ts';
import { readingsOf } from '../machine/readings.ts';
import { planOf } from '../machine/run.ts';
import type { Reading } from '../machine/step-data.ts';
import { resultOf, type ScopeOptions } from './step-results.ts';
import type { StepView } from './step-view.ts';

/** The record values that a template names, each as the database should still have it. */
export interface Drawn {
  /** Through `record`. */
  live: Reading[];
  /** Through `steps`. */
  earlier: Reading[];
}

/** Tells whether the expressions name `path.NAME`. One that takes the whole of `path` names every part of it. */
function namedBy(uses: Use[], ...path: string[]): (name?: string) => boolean {
  const along = uses.filter((use) => path.every((part, index) => (use[index] ?? part) === part));

  return (name) => along.some((use) => name === undefined || (use[path.length] ?? name) === name);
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
  const drawn: Drawn = { live: [], earlier: [] };
  const steps: [string, Facts][] = [];
  let record: Facts | undefined;

  if (namedBy(uses, 'record')()) {
    const { collection } = context.target;
    const { id, values } = await (options.rereadFrom
      ? context.read(context.target, options.rereadFrom)
      : context.record());
    const isNamed = namedBy(uses, 'record');

    record = context.facts(values);
    drawn.live = readingsOf({ collection, id }, values).filter(({ field }) => isNamed(field));
  }

  for (const [id, source] of context.results) {
    const isNamed = namedBy(uses, 'steps', id);
    if (!isNamed()) continue;

    const { facts, readings } = await resultOf({ ...options, context, source, isNamed });
    steps.push([id, facts]);
    drawn.earlier.push(...readings);
    context.drawOn(source.sources);
  }

  const scope = {
    record,
    steps: Object.fromEntries(steps),
    inputs: inputsOf(context),
    user: scopeUserOf(context.user),
    now: new Date(context.core.now()),
  };

  return { scope, drawn };
}
