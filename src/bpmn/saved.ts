import { z } from 'zod';
import { ASIDE_KINDS } from '../definition/asides.ts';
import { readDocument } from '../definition/document/read.ts';
import { stepSchema } from '../definition/kinds/all.ts';
import { workflowSchema } from '../definition/workflow.ts';
import { DATA_ELEMENT, describe, type Element, moddle, oneLine, refusal } from './model.ts';

// An export carries the whole definition in extension elements, which modelers keep.
// Whatever a modeler shows (names, documentation, conditions, flows) wins over it on import.

export const savedHeaderSchema = workflowSchema.omit({ steps: true });
export const savedStepSchema = z.object({ element: z.string(), position: z.number(), step: stepSchema });
const savedJunctionSchema = z.object({
  junction: z.object({ role: z.enum(['join', 'merge']), fork: z.string() }),
});
export const savedGatewaySchema = z.union([savedJunctionSchema, savedStepSchema]);
export const savedFlowSchema = z.object({
  kind: z.enum(['next', 'option', 'branch', ...ASIDE_KINDS]),
  answer: z.string().optional(),
});

export type SavedStep = z.output<typeof savedStepSchema>;
export type SavedJunction = z.output<typeof savedJunctionSchema>;
export type SavedFlow = z.output<typeof savedFlowSchema>;

export function save(data: object): Element {
  const body = JSON.stringify(data).replace(
    /[\x7F-\x9F\u2028\u2029\uFEFF\uFFFE\uFFFF]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

  return moddle.create('bpmn:ExtensionElements', { values: [moddle.create(DATA_ELEMENT, { body })] });
}

export function savedIn<Data>(element: Element, schema: z.ZodType<Data>): Data | undefined {
  const data = element.extensionElements?.values?.find(({ $type }) => $type === DATA_ELEMENT);
  if (!data) return undefined;

  // JSON is YAML, and that reader has the limits and keeps long numbers exact.
  const { value, problems } = readDocument(data.body?.trim() ?? '', schema);
  if (value !== undefined) return value;

  throw refusal(
    `The Countersign data in ${describe(element)} is damaged:`,
    problems.map(({ message }) => message),
  );
}

/** XML 1.0 cannot hold most control characters, even escaped. */
export function forXml(text: string | undefined): string | undefined {
  return text?.replace(/\r\n?/g, '\n').replace(/(?!\n)[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ');
}

/** XML tools change white space freely, so only other changes count as edits. */
export function isEdited(shown: string | undefined, exported: string | undefined): boolean {
  return oneLine(shown ?? '') !== oneLine(exported ?? '');
}

export function editedText(shown: string | undefined, original: string | undefined): string | undefined {
  return isEdited(shown, original) ? shown?.trim() || undefined : original;
}
