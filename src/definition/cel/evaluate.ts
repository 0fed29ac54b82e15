import type { ASTNode } from '@marcbachmann/cel-js';
import { Decimal } from 'decimal.js';
import { Exact, parseNumber } from '../number.ts';
import { calculate } from './arithmetic.ts';
import { type Budget, ExpressionFailure } from './budget.ts';
import { areEqual, isIn, order } from './compare.ts';
import type { Surroundings } from './functions.ts';
import { call, MACROS } from './functions.ts';
import { sortedBy } from './lists.ts';
import { kindOf, type Operand } from './operand.ts';

/**
 * The library parses, and supplies some functions. The tree is walked here because the library's
 * evaluator adds numbers as binary doubles and cannot be given a budget.
 */
export interface Evaluation extends Surroundings {
  variables: ReadonlyMap<string, Operand>;
}

type NodeOf<Operator extends ASTNode['op']> = Extract<ASTNode, { op: Operator }>;

const FAILURE_COST = 50;

function literal({ args, input, start, end }: NodeOf<'value'>): Operand {
  if (args === null || typeof args === 'string' || typeof args === 'boolean') return args;

  // The parser has already rounded a long decimal, so its digits come from the source.
  const written = typeof args === 'number' ? parseNumber(input.slice(start, end)) : new Exact(String(args));
  if (written === undefined) throw new ExpressionFailure('a number is out of range');

  return written;
}

function member(container: Operand, key: Operand, keyNode?: ASTNode): Operand {
  let found: Operand | undefined;
  if (container instanceof Map && typeof key === 'string') found = container.get(key);
  if (Array.isArray(container) && key instanceof Decimal) found = container[key.toNumber()];
  if (found !== undefined) return found;

  // A computed key may be a record's value, so it is named by its source.
  const name = keyNode ? `[${keyNode.input.slice(keyNode.start, keyNode.end)}]` : `"${key}"`;
  throw new ExpressionFailure(
    container instanceof Map ? `there is no ${name}` : `${kindOf(container)} has no ${name}`,
  );
}

export function test(node: ASTNode, evaluation: Evaluation): boolean {
  const result = evaluate(node, evaluation);
  if (typeof result === 'boolean') return result;

  throw new ExpressionFailure(`true or false is needed where it gives ${kindOf(result)}`);
}

/** As the CEL specification has it, a deciding operand wins over a failing one, in any order. */
function decide(deciding: boolean, tests: (() => boolean)[], budget: Budget): boolean {
  let failure: unknown;

  for (const each of tests) {
    try {
      if (each() === deciding) return deciding;
    } catch (error) {
      budget.spend(FAILURE_COST);
      failure ??= error;
    }
  }

  if (failure !== undefined) throw failure;

  return !deciding;
}

function macro({ args: [name, receiver, parts] }: NodeOf<'rcall'>, evaluation: Evaluation): Operand {
  const { variables, budget } = evaluation;
  const [variable, body, transform] = parts as [NodeOf<'id'>, ASTNode, ASTNode?];
  const source = evaluate(receiver, evaluation);
  const items = source instanceof Map ? [...source.keys()] : source;
  if (!Array.isArray(items)) throw new ExpressionFailure(`${name}() needs a list, not ${kindOf(items)}`);
  budget.spend(items.length);

  const bound = (item: Operand): Evaluation => ({
    ...evaluation,
    variables: new Map(variables).set(variable.args, item),
  });
  const passes = (item: Operand): boolean => test(body, bound(item));

  if (name === 'filter') return items.filter(passes);
  if (name === 'sortBy') return sortedBy(items, (item) => evaluate(body, bound(item)), budget);
  if (name === 'exists_one') return items.filter(passes).length === 1;
  if (name === 'map') {
    return (transform ? items.filter(passes) : items).map((item) => evaluate(transform ?? body, bound(item)));
  }

  const tests = items.map((item) => () => passes(item));

  return decide(name === 'exists', tests, budget);
}

function has(node: NodeOf<'.'>, evaluation: Evaluation): boolean {
  const container = evaluate(node.args[0], evaluation);

  return container instanceof Map && container.has(node.args[1]);
}

function mapOf(entries: [Operand, Operand][]): Operand {
  const map = new Map<string, Operand>();

  for (const [key, value] of entries) {
    if (typeof key !== 'string') throw new ExpressionFailure(`a map's keys are text, not ${kindOf(key)}`);
    if (map.has(key)) throw new ExpressionFailure('a map has the same key twice');
    map.set(key, value);
  }

  return map;
}

export function evaluate(node: ASTNode, evaluation: Evaluation): Operand {
  const { variables, budget } = evaluation;
  const run = (child: ASTNode): Operand => evaluate(child, evaluation);
  const orderOf = ([left, right]: [ASTNode, ASTNode]): number => order(run(left), run(right), budget);
  budget.spend(1);

  switch (node.op) {
    case 'value':
      return literal(node);
    case 'id':
      if (!variables.has(node.args)) throw new ExpressionFailure(`there is no "${node.args}" here`);
      return variables.get(node.args) ?? null;
    case '.':
      return member(run(node.args[0]), node.args[1]);
    case '[]':
      return member(run(node.args[0]), run(node.args[1]), node.args[1]);
    case 'list':
      return node.args.map(run);
    case 'map':
      return mapOf(node.args.map(([key, value]) => [run(key), run(value)]));
    case '?:':
      return run(test(node.args[0], evaluation) ? node.args[1] : node.args[2]);
    case '||':
    case '&&':
      return decide(
        node.op === '||',
        node.args.map((side) => () => test(side, evaluation)),
        budget,
      );
    case '!_':
      return !test(node.args, evaluation);
    case '-_':
      return calculate('-', new Exact(0), run(node.args), budget);
    case '==':
    case '!=':
      return areEqual(run(node.args[0]), run(node.args[1]), budget) === (node.op === '==');
    case 'in':
      return isIn(run(node.args[0]), run(node.args[1]), budget);
    case '<':
      return orderOf(node.args) < 0;
    case '<=':
      return orderOf(node.args) <= 0;
    case '>':
      return orderOf(node.args) > 0;
    case '>=':
      return orderOf(node.args) >= 0;
    case '+':
    case '-':
    case '*':
    case '/':
    case '%':
      return calculate(node.op, run(node.args[0]), run(node.args[1]), budget);
    case 'call':
      if (node.args[0] === 'has') return has(node.args[1][0] as NodeOf<'.'>, evaluation);
      return call('function', node.args[0], node.args[1].map(run), evaluation);
    case 'rcall':
      if (MACROS.includes(node.args[0])) return macro(node, evaluation);
      return call('method', node.args[0], [node.args[1], ...node.args[2]].map(run), evaluation);
    case '.?':
    case '[?]':
      throw new ExpressionFailure('optional access is not supported; use has()');
  }
}
