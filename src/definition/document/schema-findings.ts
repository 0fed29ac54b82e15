import { z } from 'zod';
import type { Path } from '../cel/template.ts';
import { counted, countInDigits } from '../counts.ts';
import { suggestionFor } from '../suggest.ts';
import type { Finding } from './problem.ts';

type Issue = z.core.$ZodIssue;

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a set of keys and values',
  record: 'a set of keys and values',
};

const UNITS: Record<string, string> = { string: 'character', array: 'item' };

/** A finished issue no longer knows its schema, but it keeps the same array of unknown keys. */
const allowedKeys = new WeakMap<string[], string[]>();

function noteAllowedKeys(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodObject) {
    allowedKeys.set(issue.keys, Object.keys(issue.inst.shape));
  }

  // So that a wrong type has a message only where its schema gives advice.
  return issue.code === 'invalid_type' ? '' : undefined;
}

function nameOf(path: Path): string {
  const key = path.findLast((part) => typeof part === 'string');
  if (key === undefined) return 'The file';

  return typeof path.at(-1) === 'number' ? `An item of "${key}"` : `"${key}"`;
}

function wrongType({ expected, input }: z.core.$ZodIssueInvalidType, path: Path): Finding {
  const name = nameOf(path);
  const kind = KINDS[expected] ?? expected;

  if (input === undefined) return { path, message: `${name} is missing.`, suggestion: `Add it, as ${kind}.` };
  if (input === null)
    return {
      path,
      message: `${name} is empty.`,
      suggestion: `Give it ${kind}. If it is optional, remove it.`,
    };

  const message = `${name} must be ${kind}.`;
  if (expected === 'string') return { path, message, suggestion: 'Put the value in quotes.' };
  if (expected === 'array') return { path, message, suggestion: 'Write it as [first, second].' };

  return { path, message };
}

function wrongChoice(given: unknown, choices: readonly unknown[], path: Path): Finding {
  const message = `${nameOf(path)} ${typeof given === 'string' ? `cannot be "${given}"` : 'needs a valid value'}.`;

  return { path, message, suggestion: suggestionFor(String(given ?? ''), choices.map(String)) };
}

function unionFindings(issue: z.core.$ZodIssueInvalidUnion, path: Path): Finding[] {
  if (issue.discriminator !== undefined && 'options' in issue) {
    return [wrongChoice(Object(issue.input)[issue.discriminator], issue.options ?? [], path)];
  }

  // The alternative that the author meant is the one that fits furthest.
  const misfitOf = (findings: Finding[]): number =>
    findings.reduce((sum, finding) => sum + 100 ** (path.length - finding.path.length), 0);
  const [best] = issue.errors
    .map((issues) => issues.flatMap((each) => findingsOf(each, path)))
    .sort((left, right) => misfitOf(left) - misfitOf(right));

  return best ?? [{ path, message: `${nameOf(path)} is not valid.` }];
}

function boundOf(issue: z.core.$ZodIssueTooBig | z.core.$ZodIssueTooSmall): string {
  // A form's field that is unfinished has a message of its own.
  if (issue.origin === 'object') return issue.message;

  const [inclusive, exclusive, bound] =
    issue.code === 'too_big'
      ? ['at most', 'less than', issue.maximum]
      : ['at least', 'more than', issue.minimum];
  const relation = issue.inclusive === false ? exclusive : inclusive;
  const unit = UNITS[issue.origin];

  return unit
    ? `It must have ${relation} ${counted(Number(bound), unit)}`
    : `It must be ${relation} ${countInDigits(Number(bound))}`;
}

function findingsOf(issue: Issue, parent: Path): Finding[] {
  const path = [...parent, ...(issue.path as Path)];

  if (issue.input === '')
    return [{ path, message: `${nameOf(path)} is empty.`, suggestion: 'Give it a value.' }];

  switch (issue.code) {
    case 'unrecognized_keys':
      return issue.keys.map((key) => ({
        path: [...path, key],
        message: `Unknown key "${key}".`,
        suggestion: suggestionFor(key, allowedKeys.get(issue.keys) ?? []),
      }));
    case 'invalid_type':
      return [{ ...wrongType(issue, path), ...(issue.message && { suggestion: `${issue.message}.` }) }];
    case 'invalid_value':
      return [wrongChoice(issue.input, issue.values, path)];
    case 'invalid_union':
      return unionFindings(issue, path);
    case 'too_big':
    case 'too_small':
      return [{ path, message: `${nameOf(path)} is not valid. ${boundOf(issue)}.` }];
    default:
      return [{ path, message: `${nameOf(path)} is not valid. ${issue.message.replace(/[^?]$/, '$&.')}` }];
  }
}

/** Parses data with a schema, and words what is wrong for the person who wrote it. */
export function validate<Output>(
  schema: z.ZodType<Output>,
  data: unknown,
): { value?: Output; findings: Finding[] } {
  const result = schema.safeParse(data, { error: noteAllowedKeys, reportInput: true });
  if (result.success) return { value: result.data, findings: [] };

  return { findings: result.error.issues.flatMap((issue) => findingsOf(issue, [])) };
}
