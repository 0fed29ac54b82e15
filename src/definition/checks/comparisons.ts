import type { Use } from '../cel/compile.ts';
import type { LiteralTest } from '../cel/literal-tests.ts';
import type { Path } from '../cel/template.ts';
import { parseDate } from '../date.ts';
import type { Finding } from '../document/problem.ts';
import { type Slot, slotsOf } from '../form.ts';
import type { FieldType } from '../value.ts';
import type { Step } from '../workflow.ts';
import { named } from './context.ts';
import type { Outline } from './outline.ts';
import { warnOfUnknownChoice } from './values.ts';

interface Kind {
  holds: string;
  example: string;
  fits(value: unknown): boolean;
}

const TEXT = { holds: 'text', example: '"12"', fits: (value: unknown) => typeof value === 'string' };
const DATE = {
  holds: 'a date',
  example: '2026-03-31',
  fits: (value: unknown) => typeof value === 'string' && parseDate(value) !== undefined,
};

const KINDS: Partial<Record<FieldType, Kind>> = {
  String: TEXT,
  Enum: TEXT,
  Date: DATE,
  Dateonly: DATE,
  Number: {
    holds: 'a number',
    example: '1250',
    fits: (value) => !['string', 'boolean'].includes(typeof value),
  },
  Boolean: { holds: 'true or false', example: 'true', fits: (value) => typeof value === 'boolean' },
};

function slotAt(slots: Slot[] | undefined, [name, ...rest]: string[]): Slot | undefined {
  const slot = named(slots ?? [], name);

  return rest.length === 0 ? slot : slotAt(slot?.parts, rest);
}

function slotOf([variable, ...names]: Use, step: Step, outline: Outline): Slot | undefined {
  if (variable === 'record') return slotAt(outline.collectionOf(step)?.fields, names);
  if (variable === 'inputs') return slotAt(slotsOf(outline.workflow.inputs), names);

  const source = variable === 'steps' ? outline.steps.get(names[0] ?? '') : undefined;

  return source && slotAt(outline.resultsOf(source), names.slice(1));
}

/** A field of free text has no list of values, but the workflow may itself write one in other letters. */
function warnOfOtherCase(text: string, slot: Slot, outline: Outline, path: Path): Finding[] {
  const written = outline.workflow.steps
    .filter((step) => step.type === 'update-data')
    .filter((step) => named(outline.collectionOf(step)?.fields ?? [], slot.name) === slot)
    .map(({ set }) => set?.[slot.name]);
  const other = written.find((each) => typeof each === 'string' && each.toLowerCase() === text.toLowerCase());
  if (other === undefined || written.includes(text)) return [];

  const message = `The field "${slot.name}" is compared with "${text}", but this workflow writes it as "${other}".`;

  return [{ path, severity: 'warning', message, suggestion: 'Letter case counts.' }];
}

export function checkComparison(
  { use, literal, isOrdering }: LiteralTest,
  step: Step,
  outline: Outline,
  path: Path,
): Finding[] {
  const slot = slotOf(use, step, outline);
  const kind = slot?.type && KINDS[slot.type];
  if (!slot || !kind) return [];

  const text = String(literal.args);
  if (!kind.fits(literal.args)) {
    const shown = typeof literal.args === 'string' ? `"${text}"` : text;
    const message = `The field "${slot.name}" holds ${kind.holds}, so it cannot be compared with ${shown}.`;
    const suggestion = `Write a value such as ${kind.example}.`;

    return [{ path, severity: 'warning', isNeverMeant: true, message, suggestion }];
  }
  if (isOrdering) return [];

  return slot.enumValues ? warnOfUnknownChoice(text, slot, path) : warnOfOtherCase(text, slot, outline, path);
}
