import { parseTemplate } from '../../../../src/definition/cel/template.ts';
import { mapContents } from '../../../../src/definition/step-contents.ts';
import type { Value } from '../../../../src/definition/value.ts';
import type { Step, Workflow } from '../../../../src/definition/workflow.ts';
import { member } from './comparison.ts';
import { mapLinks } from './edits.ts';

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
    step = mapContents(step, 'expression', (expression) => rewrite(String(expression)));

    return mapContents(step, 'template', (value) => inValue(value, rewrite) as Value);
  });

  return { ...workflow, steps };
}
