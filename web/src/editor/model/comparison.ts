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
}

const NAME = /^[A-Za-z_]\w*$/;
const RESERVED =
  'true false null in as break const continue else for function if import let loop package namespace return var void while'.split(
    ' ',
  );
const NUMBER = /^-?\d+(\.\d+)?$/;
const LITERAL = String.raw`"(?:[^"\\]|\\["\\bfnrt])*"|-?\d+(?:\.\d+)?|true|false`;
const AFTER_SUBJECT = new RegExp(
  String.raw`^(?: ([=!]= null)| ([=!<>]=|[<>]) (${LITERAL})|\.(contains|startsWith)\((${LITERAL})\))$`,
);

export function member(owner: string, name: string): string {
  return NAME.test(name) && !RESERVED.includes(name)
    ? `${owner}.${name}`
    : `${owner}[${JSON.stringify(name)}]`;
}

export function needsValue(operator: Comparison['operator']): boolean {
  return !operator.endsWith('null');
}

/** Whatever is not plainly a number or a truth value is quoted, so a value never becomes code. */
export function writeComparison(
  { subject, operator, value }: Comparison,
  type: FieldType | undefined,
): string {
  const quoted = JSON.stringify(value);
  if (!needsValue(operator)) return `${subject} ${operator}`;
  if (operator === 'contains' || operator === 'startsWith') return `${subject}.${operator}(${quoted})`;

  const isBare =
    type === 'Number' ? NUMBER.test(value) : type === 'Boolean' && ['true', 'false'].includes(value);

  return `${subject} ${operator} ${isBare ? value : quoted}`;
}

/** Nothing, for an expression that is more than one comparison of one of the subjects. */
export function readComparison(expression: string, subjects: string[]): Comparison | undefined {
  for (const subject of subjects.filter((each) => expression.startsWith(each))) {
    const [, emptiness, sign, operand, method, argument] =
      AFTER_SUBJECT.exec(expression.slice(subject.length)) ?? [];
    const operator = (emptiness ?? sign ?? method) as Comparison['operator'] | undefined;
    const literal = operand ?? argument ?? '';
    if (!operator || /\p{Cc}/u.test(literal)) continue;

    return { subject, operator, value: literal.startsWith('"') ? JSON.parse(literal) : literal };
  }

  return undefined;
}
