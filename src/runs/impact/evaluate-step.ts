import { requirementOf } from '../../definition/asides.ts';
import { holds, itemsOf, render, type Scope } from '../../definition/expression.ts';
import { alwaysAsks, modeOf } from '../../definition/graph.ts';
import { splitLinks } from '../../definition/links.ts';
import { ownKeysOf } from '../../definition/step-contents.ts';
import type { Value, Values } from '../../definition/value.ts';
import type { Step, StepOf } from '../../definition/workflow.ts';
import { hasCode } from '../../errors.ts';

/** Who must say yes to a step. With no `inbox`, it is whoever handles the run. */
export interface Asked {
  count: number;
  inbox?: string;
  roles?: string[];
}

/** Nothing, if the expression needs a value that is not there. There is no scope for a step whose values are masked. */
function ifKnown<Result>(scope: Scope | undefined, evaluate: (scope: Scope) => Result): Result | undefined {
  try {
    return scope && evaluate(scope);
  } catch (error) {
    if (hasCode(error, 'unprocessable')) return undefined;
    throw error;
  }
}

/** The keys of the step's own kind, as they are written. */
export function ownPartOf(step: Step): Values {
  const names = ownKeysOf(step).flatMap(([name]) => (name === 'require' ? [] : name));

  return Object.fromEntries(['type', 'on', ...names].map((name) => [name, (step as Values)[name] ?? null]));
}

export function askedAt(step: Step, scope: Scope | undefined): Asked | undefined {
  if (!step.approval) return { count: Number(alwaysAsks(step)) };

  const { inbox, roles, count: given = 1 } = step.approval;
  const count = typeof given === 'number' ? given : ifKnown(scope, (known) => render(given, known));

  return typeof count === 'number' ? { count, ...(count > 0 && { inbox, roles }) } : undefined;
}

function renderWrites({ writes }: StepOf<'change'>, scope: Scope): unknown {
  return writes.map(({ each, set = {}, ...rest }) =>
    (each === undefined ? [undefined] : itemsOf(each, scope)).map((item) => [
      render(rest as Value, { ...scope, item }),
      splitLinks(set, { ...scope, item }),
    ]),
  );
}

/** What the step would write or send. */
export function effectAt(step: Step, scope: Scope | undefined): unknown {
  return ifKnown(scope, (known) =>
    step.type === 'change' ? renderWrites(step, known) : render(ownPartOf(step), known),
  );
}

export function outputAt({ output = null }: StepOf<'end'>, scope: Scope | undefined): Value | undefined {
  return ifKnown(scope, (known) => render(output, known));
}

export function inputsAt(given: Values, scope: Scope | undefined): Values | undefined {
  return ifKnown(scope, (known) => render(given, known) as Values);
}

export function isMetAt(step: Step, scope: Scope | undefined): boolean | undefined {
  const requirement = requirementOf(step);

  return requirement ? ifKnown(scope, (known) => holds(requirement.that, known)) : true;
}

/** `chosen` is what a person or the model answered at the time. */
export function optionAt(
  step: StepOf<'condition'>,
  scope: Scope | undefined,
  chosen?: string,
): string | undefined {
  const offered = step.options.find(({ answer }) => answer === chosen)?.answer;
  if (modeOf(step) === 'manual')
    return offered ?? (step.options.length === 1 ? step.options[0]?.answer : undefined);

  return ifKnown(scope, (known) => {
    const ruled = step.options.find(({ when }) => when !== undefined && holds(when, known));

    return ruled?.answer ?? (step.ai ? offered : step.options.find(({ when }) => when === undefined)?.answer);
  });
}
