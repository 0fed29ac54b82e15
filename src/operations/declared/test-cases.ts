import { z } from 'zod';
import { savedCaseSchema } from '../../definition/test-case.ts';
import { valuesSchema } from '../../definition/value.ts';
import { operation } from '../operation.ts';
import { draft } from './editor-shapes.ts';
import { nothing, pageOf, workflowId } from './fields.ts';

const access = 'edit-workflows';
const path = '/api/editor/workflows/:id/cases';
const definition = draft.optional().describe('Default: the saved draft');
const named = z.strictObject({ id: workflowId, name: savedCaseSchema.shape.name });

export const listTestCases = operation({
  name: 'listTestCases',
  summary: 'List the cases that a workflow must pass to be published',
  method: 'GET',
  path,
  access,
  input: z.strictObject({ id: workflowId }),
  output: pageOf(z.object({ name: z.string(), record: z.string().optional() })),
});

export const saveTestCase = operation({
  name: 'saveTestCase',
  summary: 'Save a walk through a workflow as a test case, with the rows that it reads and all that it does',
  method: 'POST',
  path,
  status: 201,
  access,
  input: savedCaseSchema.extend({ id: workflowId, definition }),
  output: nothing,
  audit: { type: 'write', label: ({ id }) => `save a test case of the workflow ${id}` },
});

export const deleteTestCase = operation({
  name: 'deleteTestCase',
  summary: 'Delete a test case',
  method: 'POST',
  path: `${path}/delete`,
  access,
  input: named,
  output: nothing,
  audit: { type: 'write', label: ({ id }) => `delete a test case of the workflow ${id}` },
});

export const compareTestCase = operation({
  name: 'compareTestCase',
  summary: 'Read a test case, and run it on a draft',
  method: 'POST',
  path: `${path}/compare`,
  access,
  input: named.extend({ definition }),
  output: z.object({
    testCase: valuesSchema.optional().describe('Absent if it holds values that you may not read'),
    failure: z.string().optional(),
  }),
});

export const recordTestCaseAgain = operation({
  name: 'recordTestCaseAgain',
  summary: 'Make a test case expect what a draft does with the same rows and answers',
  method: 'POST',
  path: `${path}/record`,
  access,
  input: named.extend({ definition }),
  output: nothing,
  audit: { type: 'write', label: ({ id }) => `record a test case of the workflow ${id} again` },
});
