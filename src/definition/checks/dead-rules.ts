import type { ASTNode } from '@marcbachmann/cel-js';
import { requirementOf } from '../asides.ts';
import { childrenOf, pathOf, treeIfReadable } from '../cel/compile.ts';
import { expressionsIn, type Path } from '../cel/template.ts';
import type { Finding } from '../document/problem.ts';
import { modeOf } from '../graph.ts';
import type { Step } from '../workflow.ts';

/** A comparison of something named with a number, or its being or not being a text or a truth value. */
interface Bound {
  subject: string;
  limit: unknown;
  holds(value: unknown): boolean;
}

const SIGNS: Record<string, number[]> = { '<': [-1], '<=': [-1, 0], '==': [0], '>=': [0, 1], '>': [1] };

/** For each part of an `&&` its bound, or nothing where it is something else. */
type Rule = (Bound | undefined)[];

function partsOf(op: string, node: ASTNode): ASTNode[] {
  return node.op === op ? childrenOf(node).flatMap((child) => partsOf(op, child)) : [node];
}

function boundOf(subject: string, op: string, literal: unknown): Bound | undefined {
  if (['string', 'boolean'].includes(typeof literal) && ['==', '!='].includes(op))
    return { subject, limit: literal, holds: (value) => (value === literal) === (op === '==') };

  const signs = SIGNS[op];
  const limit = Number(literal);
  if (!signs || !['number', 'bigint'].includes(typeof literal) || Math.abs(limit) >= 1e15) return undefined;

  return { subject, limit, holds: (value) => signs.includes(Math.sign(Number(value) - limit)) };
}

/** A bound's guard against null is left out. */
function ruleOf(tree: ASTNode): Rule {
  const parts = partsOf('&&', tree).map((node) => {
    const [left, right] = childrenOf(node);
    const subject = JSON.stringify((left && pathOf(left)) ?? null);
    const literal = subject !== 'null' && right?.op === 'value' ? right.args : undefined;

    return {
      guarded: node.op === '!=' && literal === null ? subject : undefined,
      bound: boundOf(subject, node.op, literal),
    };
  });
  const isGuard = (subject: string): boolean =>
    parts.some(({ bound }) => bound?.subject === subject && !bound.holds(undefined));

  return parts.filter(({ guarded }) => !guarded || !isGuard(guarded)).map(({ bound }) => bound);
}

/** A value from each stretch that the bounds tell apart. */
function samplesFor(bounds: Bound[]): unknown[] {
  const limits = bounds.map(({ limit }) => limit);
  const numbers = limits.filter((limit) => typeof limit === 'number').sort((left, right) => left - right);
  const between = numbers.map((limit, index) => (limit + (numbers[index + 1] ?? Infinity)) / 2);

  return [-Infinity, ...limits, ...between];
}

/** Whether no value meets the rule's bounds on some subject without meeting an earlier rule first. */
function isDead(rule: Rule, earlier: Rule[]): boolean {
  const bounds = rule.filter((bound) => bound !== undefined);

  return bounds.some(({ subject }) => {
    const isOfSubject = (bound: Bound | undefined): bound is Bound => bound?.subject === subject;
    const own = bounds.filter(isOfSubject);
    const rivals = earlier.filter((each): each is Bound[] => each.every(isOfSubject));
    const meets = (rule: Bound[], value: unknown): boolean => rule.every(({ holds }) => holds(value));

    return !samplesFor([...own, ...rivals.flat()]).some(
      (value) => meets(own, value) && !rivals.some((rule) => meets(rule, value)),
    );
  });
}

function warnAmong(tests: { tree: ASTNode | undefined; outcome: string; path: Path }[]): Finding[] {
  const alternatives = tests.map(({ tree }) => (tree ? partsOf('||', tree).map(ruleOf) : [[undefined]]));

  return tests.flatMap(({ outcome, path }, index) => {
    const isDeadAfter = (earlier: Rule[]) => alternatives[index]?.every((rule) => isDead(rule, earlier));
    if (!isDeadAfter(alternatives.slice(0, index).flat())) return [];

    return {
      path,
      severity: 'warning',
      isNeverMeant: true,
      message: `No value leads to ${outcome}.`,
      suggestion: isDeadAfter([])
        ? 'Its conditions rule each other out. Check their values, or join them with "or".'
        : 'The first rule that holds is taken, so put the narrowest first, and check its limits.',
    };
  });
}

/** The tests of a chain of `test ? count : …`. */
function tiersIn(tree: ASTNode | undefined): ASTNode[] {
  return tree?.op === '?:' ? [tree.args[0], ...tiersIn(tree.args[2])] : [];
}

/** "More than 500" below "more than 100" is never reached, in a decision or among an approval's tiers. Nor is "a and b" of one field. */
export function warnOfDeadRules(step: Step): Finding[] {
  const options = step.type === 'condition' && modeOf(step) !== 'manual' ? step.options : [];
  const tiers = tiersIn(treeIfReadable(() => expressionsIn(String(step.approval?.count ?? ''))[0]));

  return [
    options.map(({ answer, when }, index) => ({
      tree: treeIfReadable(() => when),
      outcome: `the answer "${answer}"`,
      path: ['options', index, 'when'],
    })),
    tiers.map((tree, index) => ({
      tree,
      outcome: `the approval's tier ${index + 1}`,
      path: ['approval', 'count'],
    })),
    [
      {
        tree: treeIfReadable(() => requirementOf(step)?.that),
        outcome: 'this step being done',
        path: ['require'],
      },
    ],
  ].flatMap(warnAmong);
}
