import type { ASTNode } from '@marcbachmann/cel-js';
import { hasCode } from '../../errors.ts';
import { childrenOf, compile, pathOf } from '../cel/compile.ts';
import { expressionsIn, type Path } from '../cel/template.ts';
import type { Finding } from '../document/problem.ts';
import { modeOf } from '../graph.ts';
import type { Step } from '../workflow.ts';

/** A comparison of something named with a number. */
interface Bound {
  subject: string;
  limit: number;
  holds(value: number): boolean;
}

const SIGNS: Record<string, number[]> = { '<': [-1], '<=': [-1, 0], '==': [0], '>=': [0, 1], '>': [1] };

/** For each part of an `&&` its bound, or nothing where it is something else. */
type Rule = (Bound | undefined)[];

/** A bound's guard against null is left out. */
function ruleOf(tree: ASTNode | undefined): Rule {
  if (!tree) return [undefined];

  const partsOf = (node: ASTNode): ASTNode[] =>
    node.op === '&&' ? childrenOf(node).flatMap(partsOf) : [node];
  const parts = partsOf(tree).map((node) => {
    const [left, right] = childrenOf(node);
    const subject = JSON.stringify((left && pathOf(left)) ?? null);
    const literal = subject !== 'null' && right?.op === 'value' ? right.args : undefined;
    const signs = SIGNS[node.op];
    const limit = Number(literal);
    const isNumber = ['number', 'bigint'].includes(typeof literal) && Math.abs(limit) < 1e15;
    const holds = (value: number): boolean => signs?.includes(Math.sign(value - limit)) ?? false;

    return {
      guarded: node.op === '!=' && literal === null ? subject : undefined,
      bound: signs && isNumber ? { subject, limit, holds } : undefined,
    };
  });

  return parts
    .filter(({ guarded }) => !guarded || !parts.some(({ bound }) => bound?.subject === guarded))
    .map(({ bound }) => bound);
}

function treeOf(expression: () => string | undefined): ASTNode | undefined {
  try {
    const source = expression();

    return source === undefined ? undefined : compile(source).tree;
  } catch (error) {
    // The check of expressions reports it.
    if (hasCode(error, 'unprocessable')) return undefined;
    throw error;
  }
}

/** Whether no number meets the rule's bounds on some subject without meeting an earlier rule first. */
function isDead(rule: Rule, earlier: Rule[]): boolean {
  const bounds = rule.filter((bound) => bound !== undefined);

  return bounds.some(({ subject }) => {
    const isOfSubject = (bound: Bound | undefined): bound is Bound => bound?.subject === subject;
    const own = bounds.filter(isOfSubject);
    const rivals = earlier.filter((each): each is Bound[] => each.every(isOfSubject));
    const limits = [...own, ...rivals.flat()].map(({ limit }) => limit).sort((left, right) => left - right);
    const samples = limits.flatMap((limit, index) => [limit, (limit + (limits[index + 1] ?? Infinity)) / 2]);
    const meets = (rule: Bound[], value: number): boolean => rule.every(({ holds }) => holds(value));

    return ![-Infinity, ...samples].some(
      (value) => meets(own, value) && !rivals.some((rule) => meets(rule, value)),
    );
  });
}

function warnAmong(tests: { tree: ASTNode | undefined; outcome: string; path: Path }[]): Finding[] {
  const rules = tests.map(({ tree }) => ruleOf(tree));

  return tests
    .filter((_, index) => isDead(rules[index] ?? [], rules.slice(0, index)))
    .map(({ outcome, path }) => ({
      path,
      severity: 'warning',
      isNeverMeant: true,
      message: `No number leads to ${outcome}.`,
      suggestion: 'The first rule that holds is taken, so put the narrowest first, and check its limits.',
    }));
}

/** The tests of a chain of `test ? count : …`. */
function tiersIn(tree: ASTNode | undefined): ASTNode[] {
  return tree?.op === '?:' ? [tree.args[0], ...tiersIn(tree.args[2])] : [];
}

/** "More than 500" below "more than 100" is never reached, in a decision or among an approval's tiers. */
export function warnOfDeadRules(step: Step): Finding[] {
  const options = step.type === 'condition' && modeOf(step) !== 'manual' ? step.options : [];
  const tiers = tiersIn(treeOf(() => expressionsIn(String(step.approval?.count ?? ''))[0]));

  return [
    options.map(({ answer, when }, index) => ({
      tree: treeOf(() => when),
      outcome: `the answer "${answer}"`,
      path: ['options', index, 'when'],
    })),
    tiers.map((tree, index) => ({
      tree,
      outcome: `the approval's tier ${index + 1}`,
      path: ['approval', 'count'],
    })),
  ].flatMap(warnAmong);
}
