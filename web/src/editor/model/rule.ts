import { readComparison } from './comparison.ts';

/** It holds if all the conditions of any one alternative do. A condition that is not chosen yet is empty. */
export type Rule = string[][];

const TOKENS = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|&&|\|\||[()[\]{}?]/g;

/** A comparison of two values that may be empty has a guard for each. */
const MAX_PARTS_OF_COMPARISON = 3;

/** At each such sign that is outside of texts and brackets. */
function splitAt(sign: string, expression: string): string[] {
  const parts: string[] = [];
  let [depth, start] = [0, 0];

  for (const { 0: token, index } of expression.matchAll(TOKENS)) {
    depth += Number('([{'.includes(token)) - Number(')]}'.includes(token));
    if (token !== sign || depth > 0) continue;

    parts.push(expression.slice(start, index));
    start = index + token.length;
  }

  return [...parts, expression.slice(start)].map((part) => part.trim());
}

/** A guard against an empty value stays with the comparison that it guards. */
function conditionsIn(parts: string[], subjects: string[]): string[] {
  if (parts.length === 0) return [];

  const first = (count: number): string => parts.slice(0, count).join(' && ');
  let count = Math.min(MAX_PARTS_OF_COMPARISON, parts.length);
  while (count > 1 && !readComparison(first(count), subjects)) count -= 1;

  return [first(count), ...conditionsIn(parts.slice(count), subjects)];
}

export function readRule(expression: string, subjects: string[]): Rule {
  if (splitAt('?', expression).length > 1) return [[`(${expression})`]];

  return splitAt('||', expression).map((alternative) => conditionsIn(splitAt('&&', alternative), subjects));
}

export function writeRule(rule: Rule): string {
  return rule
    .map((conditions) => conditions.filter(Boolean).join(' && '))
    .filter(Boolean)
    .join(' || ');
}
