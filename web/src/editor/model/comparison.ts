import type { FieldType } from '../../../../src/definition/value.ts';

export const COMPARISONS = {
  '==': 'is',
  '!=': 'is not',
  '>': 'is more than',
  '>=': 'is at least',
  '<': 'is less than',
  '<=': 'is at most',
  contains: 'contains',
  startsWith: 'starts with',
  '== null': 'is empty',
  '!= null': 'is not empty',
};

export interface Comparison {
  /** An expression, such as `record.risk`. */
  subject: string;
  operator: keyof typeof COMPARISONS;
  value: string;
  /** A second subject, in place of the value. */
  other?: string;
}

const NUMBER = /^-?\d+(\.\d+)?$/;
const LITERAL = String.raw`"(?:[^"\\]|\\["\\bfnrt])*"|-?\d+(?:\.\d+)?|true|false`;
const AFTER_SUBJECT = new RegExp(
  String.raw`^(?: ([=!]= null)| ([=!<>]=|[<>]) (${LITERAL})|\.(contains|startsWith)\((${LITERAL})\))$`,
);

export function needsValue(operator: Comparison['operator']): boolean {
  return !operator.endsWith('null');
}

export function operatorsFor(type: FieldType | undefined): Comparison['operator'][] {
  const all = Object.keys(COMPARISONS) as Comparison['operator'][];
  if (type === 'Boolean') return all.filter((operator) => !failsOnEmpty(operator));

  return type === 'Number' || type === 'Date' || type === 'Dateonly'
    ? all.filter((operator) => !isMethod(operator))
    : all;
}

export function isMethod(operator: Comparison['operator']): boolean {
  return operator === 'contains' || operator === 'startsWith';
}

export function failsOnEmpty(operator: Comparison['operator']): boolean {
  return !/^[=!]=/.test(operator);
}

function guardOf(subject: string): string {
  return `${subject} != null && `;
}

/** Whatever is not plainly a number or a truth value is quoted, so a value never becomes code. */
export function writeComparison(
  { subject, operator, value, other }: Comparison,
  type: FieldType | undefined,
  mayBeEmpty = false,
  otherMayBeEmpty = false,
): string {
  const quoted = JSON.stringify(value);
  const guard = mayBeEmpty && failsOnEmpty(operator) ? guardOf(subject) : '';
  if (!needsValue(operator)) return `${subject} ${operator}`;
  if (isMethod(operator)) return `${guard}${subject}.${operator}(${quoted})`;
  if (other)
    return `${guard}${otherMayBeEmpty && failsOnEmpty(operator) ? guardOf(other) : ''}${subject} ${operator} ${other}`;

  const isBare =
    type === 'Number' ? NUMBER.test(value) : type === 'Boolean' && ['true', 'false'].includes(value);

  return `${guard}${subject} ${operator} ${isBare ? value : quoted}`;
}

function readPair(expression: string, subjects: string[]): Comparison | undefined {
  const [, subject = '', sign, other = ''] =
    /^(?:.+ != null && )*(.+?) ([=!<>]=|[<>]) (.+)$/.exec(expression) ?? [];
  if (!subjects.includes(subject) || !subjects.includes(other)) return undefined;

  const pair = { subject, operator: sign as Comparison['operator'], value: '', other };
  const spellings = [true, false].flatMap((first) =>
    [true, false].map((second) => writeComparison(pair, undefined, first, second)),
  );

  return spellings.includes(expression) ? pair : undefined;
}

/** Nothing, for an expression that is more than one comparison of one of the subjects. */
export function readComparison(expression: string, subjects: string[]): Comparison | undefined {
  for (const subject of subjects.filter((each) => expression.startsWith(each))) {
    const guard = expression.startsWith(guardOf(subject) + subject) ? guardOf(subject) : '';
    const [, emptiness, sign, operand, method, argument] =
      AFTER_SUBJECT.exec(expression.slice(guard.length + subject.length)) ?? [];
    const operator = (emptiness ?? sign ?? method) as Comparison['operator'] | undefined;
    const literal = operand ?? argument ?? '';
    if (!operator || /\p{Cc}/u.test(literal) || (guard && !failsOnEmpty(operator))) continue;

    return { subject, operator, value: literal.startsWith('"') ? JSON.parse(literal) : literal };
  }

  return readPair(expression, subjects);
}
