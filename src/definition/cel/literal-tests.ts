import type { ASTNode } from '@marcbachmann/cel-js';
import { childrenOf, pathOf, type Use } from './compile.ts';

type Literal = Extract<ASTNode, { op: 'value' }>;

/** Something named that an expression compares with a value that is written out. */
export interface LiteralTest {
  use: Use;
  literal: Literal;
  isOrdering: boolean;
}

function testOf(subject: ASTNode, literal: ASTNode, isOrdering: boolean): LiteralTest[] {
  const use = pathOf(subject);

  return use && literal.op === 'value' && literal.args !== null ? [{ use, literal, isOrdering }] : [];
}

function ownTestsOf(node: ASTNode): LiteralTest[] {
  const [left, right] = childrenOf(node);
  if (!left || !right) return [];
  if (node.op === 'in' && right.op === 'list') return right.args.flatMap((item) => testOf(left, item, false));

  const isOrdering = ['<', '<=', '>', '>='].includes(node.op);
  if (!isOrdering && node.op !== '==' && node.op !== '!=') return [];

  return [...testOf(left, right, isOrdering), ...testOf(right, left, isOrdering)];
}

export function literalTestsIn(node: ASTNode): LiteralTest[] {
  return [...ownTestsOf(node), ...childrenOf(node).flatMap(literalTestsIn)];
}
