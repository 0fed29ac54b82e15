import { titleOf } from '../../definition/graph.ts';
import type { Value, Values } from '../../definition/value.ts';
import type { Workflow } from '../../definition/workflow.ts';
import { WRITE_KINDS } from '../../definition/write-template.ts';
import type { Failure } from './failure.ts';

/** What a message tells the author of a test file or of a program. */
const FOR_AUTHORS: [RegExp, string][] = [
  [/, and the script has no line for that, such as .*/s, ', and the case has no answer to that.'],
  [/ this line /, ' the case '],
  [/ (Valid names: .*|No values are taken\.)$/s, ''],
];

function valueInWords(value: Value | undefined): string {
  if (value === undefined || value === null) return 'nothing';
  if (typeof value !== 'object') return typeof value === 'string' ? `“${value}”` : String(value);

  const nested = (item: Value): string =>
    item && typeof item === 'object' ? `(${valueInWords(item)})` : valueInWords(item);
  const parts = Array.isArray(value)
    ? value.map(nested)
    : Object.entries(value).map(([name, item]) => `${name} ${nested(item)}`);

  return parts.join(', ') || 'nothing';
}

function writeInWords(write: Values): string {
  const kind = WRITE_KINDS.find((each) => each in write);
  if (!kind) return valueInWords(write);

  return [
    `${kind} ${write.id === undefined ? 'a record' : `#${write.id}`} of ${write[kind]}`,
    write.set && `with ${valueInWords(write.set)}`,
    write.increment && `adding to ${valueInWords(write.increment)}`,
  ]
    .filter(Boolean)
    .join(', ');
}

function approvalInWords({ count, inbox, roles }: Values): string {
  const people = count === 1 ? '1 approver' : `${count} approvers`;

  return `${people} from ${inbox}${roles ? ` with the role ${[roles].flat().join(' or ')}` : ''}`;
}

/** As `describeFailure`, for a person in the editor: with the steps' titles, and no part of a file. */
export function failureInWords(failure: Failure, { steps }: Workflow, isMasked = false): string {
  const titles = new Map<unknown, string>(steps.map((step) => [step.id, titleOf(step)]));
  const title = (id: unknown): string => `“${titles.get(id) ?? id}”`;

  function sideInWords(side: Value | undefined): string {
    if (side === undefined) return 'nothing';

    const item = side as Values;
    switch (failure.path[1]) {
      case 'path':
        return [side].flat().map(title).join(' → ');
      case 'approvals':
        return `${approvalInWords(item)} at ${title(item.step)}`;
      case 'writes':
        return writeInWords(item);
      case 'calls':
        return `${valueInWords(item.sends)} to ${item.to} at ${title(item.step)}`;
      default:
        return valueInWords(side);
    }
  }

  const message = FOR_AUTHORS.reduce((old, [pattern, words]) => old.replace(pattern, words), failure.message);

  return [
    failure.step === undefined ? message : `At ${title(failure.step)}: ${message}`,
    'expected' in failure && `The case expects: ${sideInWords(failure.expected as Value)}.`,
    'got' in failure && !isMasked && `This draft has: ${sideInWords(failure.got as Value)}.`,
  ]
    .filter(Boolean)
    .join('\n');
}
