import type { ASTNode } from '@marcbachmann/cel-js';
import { hasCode } from '../../errors.ts';
import { compile, type Use } from '../cel/compile.ts';
import { doomedCallsIn } from '../cel/doomed-calls.ts';
import { literalTestsIn } from '../cel/literal-tests.ts';
import { expressionsIn, type Path, templatesIn } from '../cel/template.ts';
import type { Finding } from '../document/problem.ts';
import { type Slot, slotsOf } from '../form.ts';
import { contentsOf } from '../step-contents.ts';
import type { Value } from '../value.ts';
import type { Step } from '../workflow.ts';
import { checkComparison } from './comparisons.ts';
import { checkField, checkName, named, namesOf } from './context.ts';
import type { Outline } from './outline.ts';
import { checkCreatedUse, checkFieldsOfItems, checkItemUse } from './write-variables.ts';

const USER_KEYS = ['id', 'email', 'role', 'team', 'level', 'tags'];

type UseCheck = (use: Use, path: Path, expression: string) => Finding[];
type TreeCheck = (tree: ASTNode, path: Path) => Finding[];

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

function checkParts(
  holder: string,
  slots: Slot[] | undefined,
  [name, ...rest]: string[],
  path: Path,
): Finding[] {
  if (!slots || name === undefined) return [];

  const slot = named(slots, name);

  return slot
    ? checkParts(`${holder}.${name}`, slot.parts, rest, path)
    : checkName(`${holder} field`, name, namesOf(slots), path);
}

function checkStepUse([, id, ...names]: Use, step: Step, outline: Outline, path: Path): Finding[] {
  const source = id === undefined ? undefined : outline.steps.get(id);
  if (!source) return checkName('step', id, outline.stepIds, path);

  return [
    ...checkParts(`steps.${id}`, outline.resultsOf(source), names, path),
    ...checkOrder(source, step, outline, path),
  ];
}

/** A role's scope holds whatever the channel, so it has none. */
export function checkUserUse([variable, name]: Use, path: Path, { hasChannel = true } = {}): Finding[] {
  const keys = hasChannel ? [...USER_KEYS, 'channel'] : USER_KEYS;

  return variable === 'user' ? checkName('user field', name, keys, path) : [];
}

function checkRecordUse([, name]: Use, step: Step, outline: Outline, path: Path): Finding[] {
  const { collection, hasRecord } = outline.placeOf(step);
  if (hasRecord) return collection ? checkField(name, collection, path) : [];

  return [
    {
      path,
      message: 'There is no "record", because the workflow has no collection.',
      suggestion: 'Give the workflow a "collection", or use "inputs".',
    },
  ];
}

function checkInputUse([, name, ...parts]: Use, outline: Outline, path: Path): Finding[] {
  const slots = slotsOf(outline.workflow.inputs);

  return [
    ...checkName('input', name, namesOf(slots), path),
    ...checkParts(`inputs.${name}`, named(slots, name ?? '')?.parts, parts, path),
  ];
}

function checkUse(use: Use, step: Step, outline: Outline, path: Path, expression: string): Finding[] {
  const [variable] = use;

  if (variable === 'record') return checkRecordUse(use, step, outline, path);
  if (variable === 'item') return checkItemUse(step, path);
  if (variable === 'created') return checkCreatedUse(expression, step, outline, path);
  if (variable === 'inputs') return checkInputUse(use, outline, path);
  if (variable === 'steps') return checkStepUse(use, step, outline, path);

  return checkUserUse(use, path);
}

function checkSources(
  expressions: () => string[],
  path: Path,
  check: UseCheck,
  checkTree?: TreeCheck,
): Finding[] {
  try {
    const findings = expressions()
      .map((expression) => ({ expression, ...compile(expression) }))
      .flatMap(({ expression, uses, tree }): Finding[] => [
        ...uses.flatMap((use) => check(use, path, expression)),
        ...(checkTree?.(tree, path) ?? []),
        ...doomedCallsIn(tree).map((doomed): Finding => ({ path, severity: 'fails-step', ...doomed })),
      ]);

    return [...new Map(findings.map((finding) => [finding.message, finding])).values()];
  } catch (error) {
    if (!hasCode(error, 'unprocessable')) throw error;

    return [{ path, message: error.message }];
  }
}

export function checkTemplates(
  value: Value | undefined,
  parent: Path,
  check: UseCheck,
  checkTree?: TreeCheck,
): Finding[] {
  return templatesIn(value, parent).flatMap(({ source, path }) =>
    checkSources(() => expressionsIn(source), path, check, checkTree),
  );
}

function checkBare(expression: string, path: Path, check: UseCheck, checkTree?: TreeCheck): Finding[] {
  if (!expression.trimStart().startsWith('${{'))
    return checkSources(() => [expression], path, check, checkTree);

  const message = `"${path.at(-1)}" takes a bare expression.`;

  return [{ path, message, suggestion: 'Remove the ${{ and }} around it.' }];
}

function checkEachExpression(step: Step, check: UseCheck, checkTree?: TreeCheck): Finding[] {
  return [
    ...contentsOf(step, 'template').flatMap(({ value, path }) =>
      checkTemplates(value, path, check, checkTree),
    ),
    ...contentsOf(step, 'expression').flatMap(({ value, path }) =>
      checkBare(String(value), path, check, checkTree),
    ),
  ];
}

export function checkExpressions(step: Step, outline: Outline): Finding[] {
  return checkEachExpression(
    step,
    (use, path, expression) => checkUse(use, step, outline, path, expression),
    (tree, path) => [
      ...literalTestsIn(tree).flatMap((test) => checkComparison(test, step, outline, path)),
      ...checkFieldsOfItems(tree, step, outline, path),
    ],
  );
}

/** What the step's expressions name, leaving out those that cannot be read. */
export function usesOf(step: Step): Use[] {
  const uses: Use[] = [];

  checkEachExpression(step, (use) => {
    uses.push(use);

    return [];
  });

  return uses;
}
