import type { ASTNode } from '@marcbachmann/cel-js';
import { Exact } from '../number.ts';
import { Budget, ExpressionFailure } from './budget.ts';
import { childrenOf } from './compile.ts';
import { DATE_PARTS } from './date-parts.ts';
import { call } from './functions.ts';
import type { Operand } from './operand.ts';

const HOURS_BY_UNIT: Record<string, number> = { d: 24, w: 168 };

const ADVICE: Record<string, string> = {
  duration: 'Its units are h, m, s and ms, as in "1h30m".',
  timestamp: 'Write a date as in "2026-03-31" or "2026-03-31T09:00:00Z".',
  int: 'Write digits, as in "12".',
  double: 'Write digits, as in "12.5".',
  bool: 'Write "true" or "false".',
};

export interface DoomedCall {
  message: string;
  suggestion: string;
}

function adviceFor(name: string, text: string): string {
  const [, count, unit = ''] = /^(\d+)([dw])$/.exec(text) ?? [];
  if (name === 'duration' && count) {
    return `Its longest unit is the hour: write "${Number(count) * (HOURS_BY_UNIT[unit] ?? 0)}h".`;
  }

  return ADVICE[name] ?? 'Name a time zone, as in "Europe/Paris" or "+02:00".';
}

/** Tries a conversion of a fixed text, or a part of a date in a fixed time zone. */
function tryCall(node: ASTNode): DoomedCall[] {
  const isConversion = node.op === 'call' && Object.hasOwn(ADVICE, node.args[0]);
  const isDatePart = node.op === 'rcall' && DATE_PARTS.includes(node.args[0]);
  const argument = childrenOf(node)[isDatePart ? 1 : 0];
  if (!(isConversion || isDatePart) || argument?.op !== 'value' || typeof argument.args !== 'string')
    return [];

  const [name, text] = [node.args[0], argument.args];

  try {
    if (isConversion) call('function', name, [text], { budget: new Budget() });
    else call('method', name, [new Date(0), text], { budget: new Budget() });

    return [];
  } catch (error) {
    if (!(error instanceof ExpressionFailure)) throw error;

    return [{ message: `${name}() cannot use "${text}".`, suggestion: adviceFor(name, text) }];
  }
}

/** A fixed pattern, with those of the options that are fixed too, must write a number or a date. */
function tryFormat(node: ASTNode): DoomedCall[] {
  const [, pattern, options] = node.op === 'call' && node.args[0] === 'format' ? node.args[1] : [];
  if (pattern?.op !== 'value') return [];

  const fixed = (options?.op === 'map' ? options.args : []).map(([key, value]): [string, Operand] => [
    String(key.args),
    value.op === 'value' ? String(value.args) : null,
  ]);
  const reasons = [new Exact(1), new Date(0)].flatMap((sample) => {
    try {
      call('function', 'format', [sample, String(pattern.args), new Map(fixed)], { budget: new Budget() });

      return [];
    } catch (error) {
      if (error instanceof ExpressionFailure) return error.message;
      throw error;
    }
  });
  const suggestion = `${[...new Set(reasons)].join(', and ')}.`;

  return reasons.length < 2
    ? []
    : [{ message: `This format() with "${pattern.args}" always fails.`, suggestion }];
}

/** The calls in an expression that fail whatever the data is. */
export function doomedCallsIn(node: ASTNode): DoomedCall[] {
  return [...tryCall(node), ...tryFormat(node), ...childrenOf(node).flatMap(doomedCallsIn)];
}
