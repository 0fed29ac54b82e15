import { parseTemplate } from '../../../../src/definition/cel/template.ts';
import { mapContents } from '../../../../src/definition/step-contents.ts';
import type { Value } from '../../../../src/definition/value.ts';
import type { Step, StepOf, Workflow } from '../../../../src/definition/workflow.ts';
import { mapLinks, replaceStep } from './edits.ts';
import { type Address, type Rename, renamedIn } from './references.ts';

type Rewrite = (expression: string) => string;

function inTemplate(text: string, rewrite: Rewrite): string {
  try {
    const parts = parseTemplate(text);
    if (parts.every((part) => 'text' in part || rewrite(part.expression) === part.expression)) return text;

    return parts.map((part) => ('text' in part ? part.text : `\${{ ${rewrite(part.expression)} }}`)).join('');
  } catch {
    // The checker reports an expression that is not closed.
    return text;
  }
}

function inValue(value: unknown, rewrite: Rewrite): unknown {
  if (typeof value === 'string') return inTemplate(value, rewrite);
  if (Array.isArray(value)) return value.map((item) => inValue(item, rewrite));
  if (value === null || typeof value !== 'object') return value;

  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, inValue(item, rewrite)]));
}

function eachOf(step: Step, [key, position]: (string | number)[]): string | undefined {
  const each = step.type === 'change' && key === 'writes' ? step.writes[Number(position)]?.each : undefined;

  return typeof each === 'string' ? /^\$\{\{(.*)\}\}$/s.exec(each)?.[1] : undefined;
}

function inStep(step: Step, rename: Rename): Step {
  const rewritten = mapContents(step, 'expression', (expression) => renamedIn(String(expression), rename));

  return mapContents(
    rewritten,
    'template',
    (value, path) =>
      inValue(value, (expression) => renamedIn(expression, rename, eachOf(step, path))) as Value,
  );
}

/** Every expression follows the rename, if there is one, of something that lies under this address. */
export function following(workflow: Workflow, under: Address, rename: Rename | undefined): Workflow {
  if (!rename) return workflow;

  const whole = { ...rename, owner: [...under, ...rename.owner] };

  return { ...workflow, steps: workflow.steps.map((step) => inStep(step, whole)) };
}

/** Links, `on` and expressions follow the step to its new id. */
export function renameStep(workflow: Workflow, from: string, to: string): Workflow {
  const renamed = (id: string): string => (id === from ? to : id);
  const steps = workflow.steps.map((old) =>
    mapContents(mapLinks({ ...old, id: renamed(old.id) }, renamed), 'earlier-step', (id) =>
      renamed(String(id)),
    ),
  );

  return following({ ...workflow, steps }, ['steps'], { of: 'name', owner: [], from, to });
}

/** Whatever compares the decision's answer with the old wording follows it to the new one. */
export function renameAnswer(
  workflow: Workflow,
  step: StepOf<'condition'>,
  position: number,
  to: string,
): Workflow {
  const from = step.options[position]?.answer ?? '';
  const options = step.options.map((each, index) => (index === position ? { ...each, answer: to } : each));
  const reworded = replaceStep(workflow, step, { ...step, options });

  return following(reworded, ['steps', step.id], { of: 'choice', owner: ['answer'], from, to });
}
