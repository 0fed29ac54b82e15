import { Budget, ExpressionFailure } from './cel/budget.ts';
import { type Compiled, compile, expressionError, RULE_VARIABLES, type Use } from './cel/compile.ts';
import { type Evaluation, evaluate, test } from './cel/evaluate.ts';
import { fromFacts, fromValue, kindOf, type Operand, toText, toValue } from './cel/operand.ts';
import { expressionsIn, parseTemplate, templatesIn } from './cel/template.ts';
import { mapFields } from './fields.ts';
import type { Facts, Value } from './value.ts';

export interface ScopeUser {
  id: number;
  email: string;
  role: string;
  team: string;
  level: string;
  tags: Record<string, string>;
  /** The activity log's, or within a run its trigger's. A role's scope has none. */
  channel?: string;
}

/** One of the things that a write's `each` lists, with its numbers and dates still known as such. */
export type Item = Operand;

export interface Scope {
  record?: Facts;
  steps: Record<string, Facts>;
  inputs: Facts;
  user: ScopeUser;
  now: Date;
  timeZone?: string;
  item?: Item;
  /** Only for a rule: the row or the call that it is tested on. */
  tested?: Partial<Record<'before' | 'after' | 'values', Facts>>;
}

export interface References {
  record: boolean;
  steps: string[] | 'all';
  inputs: boolean;
}

function referencesOf(uses: Use[]): References {
  const stepIds = uses.filter(([variable]) => variable === 'steps').map(([, id]) => id);

  return {
    record: uses.some(([variable]) => variable === 'record'),
    steps: stepIds.every((id) => id !== undefined) ? [...new Set(stepIds)] : 'all',
    inputs: uses.some(([variable]) => variable === 'inputs'),
  };
}

const converted = new WeakMap<Facts, Operand>();

/** A write with `each` evaluates its expressions for every item, and they may name the whole list. */
function operandOf(facts: Facts): Operand {
  const operand = converted.get(facts) ?? fromFacts(facts);
  converted.set(facts, operand);

  return operand;
}

/** Only what the expression names is converted, so a long run's earlier results cost nothing. */
function variablesFor(uses: Use[], scope: Scope): Map<string, Operand> {
  const variables = new Map<string, Operand>();

  for (const [name] of uses) {
    const operand = variables.has(name) ? undefined : variable(name, uses, scope);
    if (operand !== undefined) variables.set(name, operand);
  }

  return variables;
}

function variable(name: string, uses: Use[], scope: Scope): Operand | undefined {
  switch (name) {
    case 'steps':
      return resultsFor(uses, scope);
    case 'record':
      return scope.record && operandOf(scope.record);
    case 'inputs':
      return operandOf(scope.inputs);
    case 'user': {
      const { id, email, role, team, level, tags, channel = null } = scope.user;

      return fromValue({ id, email, role, team, level, tags, channel });
    }
    case 'now':
      return scope.now;
    case 'item':
      return scope.item;
    case 'before':
    case 'after':
    case 'values':
      return scope.tested?.[name] ? operandOf(scope.tested[name]) : null;
    default:
      return undefined;
  }
}

function resultsFor(uses: Use[], scope: Scope): Operand {
  const { steps } = referencesOf(uses);
  const results = new Map<string, Operand>();

  for (const id of steps === 'all' ? Object.keys(scope.steps) : steps)
    if (Object.hasOwn(scope.steps, id)) results.set(id, operandOf(scope.steps[id] as Facts));

  return results;
}

function run<Result>(
  expression: string,
  scope: Scope,
  budget: Budget,
  finish: (tree: Compiled['tree'], evaluation: Evaluation) => Result,
): Result {
  const { tree, uses } = compile(expression, scope.tested && RULE_VARIABLES);

  try {
    return finish(tree, { variables: variablesFor(uses, scope), budget, timeZone: scope.timeZone });
  } catch (error) {
    throw expressionError(expression, error);
  }
}

export function holds(expression: string, scope: Scope): boolean {
  return run(expression, scope, new Budget(), test);
}

function renderString(source: string, scope: Scope, budget: Budget): Value {
  const parts = parseTemplate(source);
  const convert = parts.length === 1 ? toValue : toText;
  const rendered = parts.map((part) =>
    'text' in part
      ? part.text
      : run(part.expression, scope, budget, (tree, evaluation) =>
          convert(evaluate(tree, evaluation), budget),
        ),
  );

  return rendered.length === 1 ? (rendered[0] ?? null) : rendered.join('');
}

function renderWithin(template: Value, scope: Scope, budget: Budget): Value {
  if (typeof template === 'string') return renderString(template, scope, budget);
  if (template === null || typeof template !== 'object') return template;
  if (Array.isArray(template)) return template.map((item) => renderWithin(item, scope, budget));

  return mapFields(template, (item) => renderWithin(item, scope, budget));
}

/** A string that is exactly one `${{ }}` keeps its value's type. What comes out is never evaluated again. */
export function render(template: Value, scope: Scope): Value {
  return renderWithin(template, scope, new Budget());
}

/** One bare expression, spelt as it would be inside a text. */
export function textOf(expression: string, scope: Scope): string {
  const budget = new Budget();

  return run(expression, scope, budget, (tree, evaluation) => toText(evaluate(tree, evaluation), budget));
}

/** The same, where a list stays a list: its items are spelt one by one. */
export function textsOf(expression: string, scope: Scope): Value {
  const budget = new Budget();
  const spelt = (operand: Operand): Value =>
    Array.isArray(operand) ? operand.map(spelt) : toText(operand, budget);

  return run(expression, scope, budget, (tree, evaluation) => spelt(evaluate(tree, evaluation)));
}

/** What a write's `each` lists: a list in the file, or one `${{ }}` that gives a list. */
export function itemsOf(each: string | Value[], scope: Scope): Item[] {
  if (typeof each !== 'string') return each.map((item) => fromValue(render(item, scope)));

  return run(expressionsIn(each)[0] ?? each, scope, new Budget(), (tree, evaluation) => {
    const items = evaluate(tree, evaluation);
    if (Array.isArray(items)) return items;

    throw new ExpressionFailure(`"each" needs a list where it gives ${kindOf(items)}`);
  });
}

/** The variables and fields that a template's expressions name. */
export function usesOf(template: Value): Use[] {
  return templatesIn(template).flatMap(({ source }) => expressionsIn(source).flatMap(expressionUses));
}

export function expressionUses(expression: string): Use[] {
  return compile(expression).uses;
}

export function references(template: Value): References {
  return referencesOf(usesOf(template));
}

export function expressionReferences(expression: string): References {
  return referencesOf(expressionUses(expression));
}
