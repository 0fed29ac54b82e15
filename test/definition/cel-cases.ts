import { tests } from '@bufbuild/cel-spec/testdata/conformance.js';
import { Decimal } from 'decimal.js';
import { Budget } from '../../src/definition/cel/budget.ts';
import { compile } from '../../src/definition/cel/compile.ts';
import { evaluate } from '../../src/definition/cel/evaluate.ts';
import { call } from '../../src/definition/cel/functions.ts';
import { type Operand, toText } from '../../src/definition/cel/operand.ts';
import { Exact } from '../../src/definition/number.ts';

/** The cases are those of github.com/google/cel-spec, as Buf packages them (Apache-2.0), in protobuf's JSON form. */
interface SpecValue {
  nullValue?: null;
  boolValue?: boolean;
  stringValue?: string;
  int64Value?: string;
  uint64Value?: string;
  doubleValue?: number | string;
  objectValue?: { '@type': string; value?: string };
  listValue?: { values?: SpecValue[] };
  mapValue?: { entries?: { key: SpecValue; value: SpecValue }[] };
}

interface Case {
  name: string;
  expr: string;
  bindings?: Record<string, { value: SpecValue }>;
  value?: SpecValue;
  typedResult?: { result?: SpecValue };
  evalError?: unknown;
  checkOnly?: boolean;
}

interface Suite {
  name: string;
  suites?: Suite[];
  tests?: { original: unknown }[];
}

function casesIn(suite: Suite, path: string): Case[] {
  return [
    ...(suite.tests ?? [])
      .map(({ original }) => original as Case)
      .map((each) => ({ ...each, name: path + each.name })),
    ...(suite.suites ?? []).flatMap((inner) => casesIn(inner, `${path}${inner.name}/`)),
  ];
}

export const CASES = casesIn(tests, '').filter(({ checkOnly }) => !checkOnly);

/** Throws for what no workflow can hold: bytes, types, messages, infinities, and keys that are not text. */
function operandOf(value: SpecValue): Operand {
  const number = value.int64Value ?? value.uint64Value ?? value.doubleValue;
  const entries = value.mapValue?.entries ?? [];

  if ('nullValue' in value) return null;
  if (number !== undefined && Number.isFinite(Number(number))) return new Exact(number);
  if (value.objectValue?.['@type'].endsWith('.Duration')) {
    return call('function', 'duration', [String(value.objectValue.value)], { budget: new Budget() });
  }
  if (value.listValue) return (value.listValue.values ?? []).map(operandOf);
  if (value.mapValue && entries.every(({ key }) => key.stringValue !== undefined)) {
    return new Map(entries.map((entry) => [String(entry.key.stringValue), operandOf(entry.value)]));
  }

  const plain = value.boolValue ?? value.stringValue;
  if (plain === undefined) throw new Error('No such value');

  return plain;
}

function attempt(work: () => Operand): Operand | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Only a workflow's own variables exist, so a macro gives the case's theirs. */
function resultOf({ expr, bindings = {} }: Case): Operand {
  const inputs = new Map(Object.entries(bindings).map(([name, { value }]) => [name, operandOf(value)]));
  const source = [...inputs.keys()].reduce(
    (inner, name) => `[inputs.${name}].map(${name}, ${inner})[0]`,
    expr,
  );

  return evaluate(compile(source).tree, { variables: new Map([['inputs', inputs]]), budget: new Budget() });
}

function isSame(actual: Operand | undefined, expected: Operand | undefined): boolean {
  if (actual instanceof Decimal && expected instanceof Decimal) return actual.equals(expected);
  if (Array.isArray(actual) && Array.isArray(expected)) {
    return actual.length === expected.length && actual.every((item, index) => isSame(item, expected[index]));
  }
  if (actual instanceof Map && expected instanceof Map) {
    return (
      actual.size === expected.size && [...actual].every(([key, item]) => isSame(item, expected.get(key)))
    );
  }

  return actual === expected;
}

export function verdictOn(each: Case): { verdict: 'agrees' | 'refused' | 'differs'; gives?: string } {
  const actual = attempt(() => resultOf(each));
  if (actual === undefined) return { verdict: each.evalError ? 'agrees' : 'refused' };

  const expected = attempt(() => operandOf(each.value ?? each.typedResult?.result ?? { boolValue: true }));
  if (!each.evalError && isSame(actual, expected)) return { verdict: 'agrees' };

  return { verdict: 'differs', gives: toText(actual, new Budget()) };
}
