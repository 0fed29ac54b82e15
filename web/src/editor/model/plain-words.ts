import type { z } from 'zod';
import type { Finding } from '../../../../src/definition/check.ts';
import { ownKeysOf } from '../../../../src/definition/step-contents.ts';
import type { Step } from '../../../../src/definition/workflow.ts';
import { countInDigits, humanize } from '../../wording/names.ts';

/** What the editor's forms call the keys of a file, apart from those that a kind of step labels itself. */
const LABELS: Record<string, string> = {
  after: 'First pause',
  ai: 'The model fills in what is left open',
  approval: 'Needs approval from',
  as: 'Name for later writes',
  assistantMayAnswer: 'An assistant may answer',
  automaticCompletion: 'Wait for a go-ahead afterwards',
  calendar: 'Count the working time of',
  collection: 'Runs on',
  create: 'Collection',
  delete: 'Collection',
  due: 'Due after',
  each: 'Once for each of',
  escalate: 'Escalate after',
  increment: 'Increase by',
  mode: 'Done',
  next: 'Goes to',
  on: 'Works on',
  onDecline: 'If declined',
  onError: 'If it fails',
  onOverdue: 'If overdue',
  otherPerson: 'Not the person who started the run',
  otherwise: 'Otherwise, go to',
  prompt: 'Instructions',
  remind: 'Remind every',
  retry: 'Retries',
  segments: 'Segments',
  set: 'Set',
  that: 'Only if',
  update: 'Collection',
  when: 'When',
  where: 'Or every record where',
};

/** A key that has another label inside another key. */
const INNER_LABELS: Record<string, string> = {
  'approval.count': 'How many people',
  'approval.roles': 'With the role',
  'escalate.after': 'Escalate after',
  'escalate.inbox': 'Escalate to',
  'escalate.roles': 'Escalate to the role',
  'pages.items': "A page's items",
  'pages.max': 'Most pages',
  'pages.next': 'The next page',
  'require.message': 'Otherwise, say',
};

export const MODE_NAMES = {
  auto: 'Automatically',
  confirm: 'After a person confirms',
  manual: 'By a person',
};

/** Where the checker shows a line of a file. */
const PHRASES: [RegExp, string][] = [
  [/\b([Ss]et) "mode: confirm"/g, `$1 "Done" to "${MODE_NAMES.confirm}"`],
  [/"mode: manual"/g, `set "Done" to "${MODE_NAMES.manual}"`],
  [/in "manual" mode/g, 'when it is done by a person,'],
  [/"due: (\w+)"/g, '$1'],
  [/Add "id", such as id: "(.*)"/g, 'Fill in "Record id", such as $1'],
  [/Give the workflow a "collection"/g, 'Choose what the workflow runs on'],
  [/Give the last step of each branch "next: (.*)"/g, 'Let the last step of each branch go to "$1"'],
  [/Add one, such as "\w+: .*"/g, 'Fill in one of them'],
  [/the key "as: (.*)"/g, 'the name "$1"'],
  [/"for: (\w+)"/g, 'a length of time, such as $1'],
  [/Add "email: .*" to the settings/g, 'Ask an admin to set up email'],
  [/ without quotes, or one \$\{\{ \}\}/g, ', or add a tier'],
  [/load-related-record step/g, 'Related record step'],
  [/The expression ` ?(?:[^`]* : )? ?\? \d+ : [^`]*` failed: .*/g, 'Choose when each tier holds.'],
  [/it is not valid CEL \(.*\)/g, 'it is incomplete or has a typing mistake'],
];

/** A quoted word, with what comes before it if that makes it one of the user's own names or values. */
const QUOTED =
  /((?:Unknown [^"]*|\b(?:field|step|option|answer|choice|called|mean|never|with|as) ))?"(\w+)"/g;

function knownLabelOf(key: string, step: Step | undefined): string | undefined {
  const own = step && new Map(ownKeysOf(step)).get(key)?.label;

  return own ?? new Map(Object.entries(LABELS)).get(key);
}

export function labelOf(key: string, step: Step | undefined, owner?: string): string {
  return INNER_LABELS[`${owner}.${key}`] ?? knownLabelOf(key, step) ?? humanize(key);
}

function reworded(text: string, step: Step | undefined): string {
  return PHRASES.reduce((old, [pattern, phrase]) => old.replace(pattern, phrase), text).replace(
    QUOTED,
    (match, lead: string | undefined, word: string) =>
      lead ? match : `"${knownLabelOf(word, step) ?? word}"`,
  );
}

/** The checker speaks of a file's keys. This speaks of the editor's fields. */
export function inPlainWords(finding: Finding, step: Step | undefined): Finding {
  const { message, suggestion } = finding;

  return {
    ...finding,
    message: reworded(message, step),
    suggestion: suggestion && reworded(suggestion, step),
  };
}

export function issueInWords(issue: z.core.$ZodIssue, step: Step | undefined): string {
  const [owner, key = ''] = [undefined, ...issue.path.filter((part) => typeof part === 'string')].slice(-2);
  const label = `"${labelOf(key, step, owner)}"`;

  if (issue.code === 'too_small' && issue.path.includes('aggregate'))
    return `Choose what the figure "${owner}" is taken of.`;
  if (issue.code === 'too_small')
    return key === 'type' ? `Finish the field "${owner}": choose what it holds.` : `Fill in ${label}.`;
  if (issue.code === 'too_big')
    return `${label} takes at most ${countInDigits(Number(issue.maximum))}${issue.origin === 'string' ? ' characters' : ''}.`;
  if (issue.code === 'invalid_format') return `${label}: ${reworded(issue.message, step)}.`;

  return `${label} cannot take this value.`;
}
