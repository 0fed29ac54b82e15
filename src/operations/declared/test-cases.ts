import { z } from 'zod';
import { savedCaseSchema } from '../../definition/test-case.ts';
import { operation } from '../operation.ts';
import { nothing, pageOf, workflowId } from './fields.ts';

const access = 'edit-workflows';
const path = '/api/editor/workflows/:id/cases';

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
  summary: 'Save a walk through a workflow as a test case',
  method: 'POST',
  path,
  status: 201,
  access,
  input: savedCaseSchema.extend({ id: workflowId }),
  output: nothing,
  audit: { type: 'write', label: ({ id }) => `save a test case of the workflow ${id}` },
});

export const deleteTestCase = operation({
  name: 'deleteTestCase',
  summary: 'Delete a test case',
  method: 'POST',
  path: `${path}/delete`,
  access,
  input: z.strictObject({ id: workflowId, name: savedCaseSchema.shape.name }),
  output: nothing,
  audit: { type: 'write', label: ({ id }) => `delete a test case of the workflow ${id}` },
});
