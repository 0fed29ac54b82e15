import type { z } from 'zod';
import { timeZoneSchema } from '../definition/time-zone.ts';
import { workflowSchema } from '../definition/workflow.ts';
import { listActivityEntries } from './declared/activity.ts';
import { convertToBpmn, getDraftImpact, previewDraft, saveDraft } from './declared/editor.ts';
import { draft } from './declared/editor-shapes.ts';
import { aggregate } from './declared/figures.ts';
import { list, listRelated } from './declared/records.ts';
import { compareTestCase, recordTestCaseAgain, saveTestCase } from './declared/test-cases.ts';
import type { Operation } from './operation.ts';

const UNFINISHED = ['too_small', 'invalid_format'];

/** Has the shape of a workflow, but a text or a list in it may still be empty or half typed. */
const checkedDraft = draft.superRefine((value, context) => {
  for (const { code, path, message } of workflowSchema.safeParse(value).error?.issues ?? []) {
    if (!UNFINISHED.includes(code)) context.addIssue({ code: 'custom', path, message });
  }
});

const INPUTS = new Map<string, z.ZodType>([
  [saveDraft.name, saveDraft.input.extend({ definition: checkedDraft })],
  [previewDraft.name, previewDraft.input.extend({ definition: checkedDraft })],
  ...[getDraftImpact, saveTestCase, compareTestCase, recordTestCaseAgain].map(
    ({ name, input }): [string, z.ZodType] => [name, input.extend({ definition: checkedDraft.optional() })],
  ),
  ...[list, listRelated, aggregate, listActivityEntries].map(({ name, input }): [string, z.ZodType] => [
    name,
    input.extend({ timeZone: timeZoneSchema.optional() }),
  ]),
  [convertToBpmn.name, convertToBpmn.input.extend({ definition: workflowSchema })],
]);

/**
 * A declaration leaves a workflow's definition and a time zone unchecked, because the typed client loads every declaration, and
 * their schemas would bring the expression engine and the spelling suggestions along.
 */
export function withInputChecked(operation: Operation): Operation {
  const input = INPUTS.get(operation.name);

  return input ? { ...operation, input } : operation;
}
