import { compile } from '../../../../src/definition/cel/compile.ts';
import { type LiteralTest, literalTestsIn } from '../../../../src/definition/cel/literal-tests.ts';
import { parseTemplate } from '../../../../src/definition/cel/template.ts';
import { mapContents } from '../../../../src/definition/step-contents.ts';
import type { Value } from '../../../../src/definition/value.ts';
import type { Step, StepOf, Workflow } from '../../../../src/definition/workflow.ts';
import { hasCode } from '../../../../src/errors.ts';
import { member } from './comparison.ts';
import { mapLinks, replaceStep } from './edits.ts';

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;

/** Quoted text is matched too, so that what looks like a reference inside it is passed over. */
const REFERENCE = new RegExp(String.raw`(?<![\w.])steps(?:\.(\w+)|\[\s*(${QUOTED})\s*\])|${QUOTED}`, 'g');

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

function inStep(step: Step, rewrite: Rewrite): Step {
  const rewritten = mapContents(step, 'expression', (expression) => rewrite(String(expression)));

  return mapContents(rewritten, 'template', (value) => inValue(value, rewrite) as Value);
}

/** Links, `on` and expressions follow the step to its new id. */
export function renameStep(workflow: Workflow, from: string, to: string): Workflow {
  const renamed = (id: string): string => (id === from ? to : id);
  const rewrite: Rewrite = (expression) =>
    expression.replace(REFERENCE, (match, name?: string, quoted?: string) =>
      (name ?? quoted?.slice(1, -1)) === from ? member('steps', to) : match,
    );

  const steps = workflow.steps.map((old): Step => {
    let step = mapLinks({ ...old, id: renamed(old.id) }, renamed);
    step = mapContents(step, 'earlier-step', (id) => renamed(String(id)));

    return inStep(step, rewrite);
  });

  return { ...workflow, steps };
}

function testsIn(expression: string): LiteralTest[] {
  try {
    return literalTestsIn(compile(expression).tree);
  } catch (error) {
    // The checker reports an expression that cannot be read.
    if (hasCode(error, 'unprocessable')) return [];
    throw error;
  }
}

/** Whatever compares the decision's answer with the old wording follows it to the new one. */
export function renameAnswer(
  workflow: Workflow,
  step: StepOf<'condition'>,
  position: number,
  to: string,
): Workflow {
  const from = step.options[position]?.answer;
  const subject = JSON.stringify(['steps', step.id, 'answer']);
  const rewrite: Rewrite = (expression) =>
    testsIn(expression)
      .filter(({ use, literal }) => JSON.stringify(use) === subject && literal.args === from)
      .map(({ literal }) => literal)
      .sort((left, right) => right.start - left.start)
      .reduce(
        (text, { start, end }) => text.slice(0, start) + JSON.stringify(to) + text.slice(end),
        expression,
      );

  const options = step.options.map((each, index) => (index === position ? { ...each, answer: to } : each));
  const { steps } = replaceStep(workflow, step, { ...step, options });

  return { ...workflow, steps: steps.map((each) => inStep(each, rewrite)) };
}
