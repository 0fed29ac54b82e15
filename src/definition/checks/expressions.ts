import { hasCode } from '../../errors.ts';
import { compile, type Use } from '../cel/compile.ts';
import { expressionsIn, type Path, templatesIn } from '../cel/template.ts';
import type { Finding } from '../document/problem.ts';
import type { Value, Values } from '../value.ts';
import type { Step } from '../workflow.ts';
import { checkField, checkName, namesOf } from './context.ts';
import type { Outline } from './outline.ts';

const USER_KEYS = ['id', 'email', 'role', 'team', 'level', 'tags'];
const TEMPLATE_KEYS = ['title', 'prompt', 'filter', 'set', 'values', 'arguments', 'output'];

type UseCheck = (use: Use, path: Path) => Finding[];

/** The names under `steps.ID`, or nothing where they cannot be known. */
function resultNamesOf(step: Step, outline: Outline): string[] | undefined {
  const collection = outline.loadedBy(step) ?? outline.collectionOf(step);
  const everyField = collection && namesOf(collection.fields);

  switch (step.type) {
    case 'get-data':
      return step.fields ?? everyField;
    case 'load-related-record':
      return outline.loadedBy(step) && everyField;
    case 'update-data':
      return [...Object.keys(step.set ?? {}), ...(step.fields ?? [])];
    case 'condition':
      return ['answer'];
    case 'guideline':
      return Object.keys(step.form ?? {});
    case 'trigger-action':
      return ['message'];
    case 'mcp-server':
      return ['text', 'result'];
    case 'sub-workflow':
      return ['output'];
    case 'escalation':
    case 'end':
      return [];
  }
}

export function checkOrder(source: Step, step: Step, outline: Outline, path: Path): Finding[] {
  if (outline.after(source).has(step)) return [];

  return [
    {
      path,
      message: `The step "${source.id}" never runs before "${step.id}".`,
      suggestion: 'Move it earlier, or name another step.',
    },
  ];
}

function checkStepUse([, id, name]: Use, step: Step, outline: Outline, path: Path): Finding[] {
  const source = id === undefined ? undefined : outline.steps.get(id);
  if (!source) return checkName('step', id, outline.stepIds, path);

  const names = resultNamesOf(source, outline);

  return [
    ...(names ? checkName(`steps.${id} field`, name, names, path) : []),
    ...checkOrder(source, step, outline, path),
  ];
}

export function checkUserUse([variable, name]: Use, path: Path): Finding[] {
  return variable === 'user' ? checkName('user field', name, USER_KEYS, path) : [];
}

function checkUse(use: Use, step: Step, outline: Outline, path: Path): Finding[] {
  const [variable, name] = use;
  const collection = outline.collectionOf(step);

  if (variable === 'record') return collection ? checkField(name, collection, path) : [];
  if (variable === 'inputs')
    return checkName('input', name, Object.keys(outline.workflow.inputs ?? {}), path);
  if (variable === 'steps') return checkStepUse(use, step, outline, path);

  return checkUserUse(use, path);
}

function checkSources(expressions: () => string[], path: Path, check: UseCheck): Finding[] {
  try {
    const uses = expressions().flatMap((expression) => compile(expression).uses);
    const findings = uses.flatMap((use) => check(use, path));

    return [...new Map(findings.map((finding) => [finding.message, finding])).values()];
  } catch (error) {
    if (!hasCode(error, 'unprocessable')) throw error;

    return [{ path, message: error.message }];
  }
}

export function checkTemplates(value: Value | undefined, parent: Path, check: UseCheck): Finding[] {
  return templatesIn(value, parent).flatMap(({ source, path }) =>
    checkSources(() => expressionsIn(source), path, check),
  );
}

function checkWhen(when: string | undefined, path: Path, check: UseCheck): Finding[] {
  if (when === undefined) return [];
  if (!when.trimStart().startsWith('${{')) return checkSources(() => [when], path, check);

  return [
    { path, message: '"when" takes a bare expression.', suggestion: 'Remove the ${{ and }} around it.' },
  ];
}

export function checkExpressions(step: Step, outline: Outline): Finding[] {
  const check: UseCheck = (use, path) => checkUse(use, step, outline, path);
  const options = step.type === 'condition' ? step.options : [];

  return [
    ...TEMPLATE_KEYS.flatMap((key) => checkTemplates((step as Values)[key], [key], check)),
    ...options.flatMap(({ when }, index) => checkWhen(when, ['options', index, 'when'], check)),
  ];
}
