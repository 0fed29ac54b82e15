import { z } from 'zod';
import { name } from '../../definition/kinds/common-keys.ts';
import { walkScript } from '../../definition/test-case.ts';
import { operation } from '../operation.ts';
import { draft, draftDetail, draftSummary, editorContext, finished, impact, walk } from './editor-shapes.ts';
import { inputs, nothing, pageOf, paging, recordIdIfAny, timestamp, workflowId } from './fields.ts';
import { preview } from './run-shapes.ts';

const access = 'edit-workflows';
const id = workflowId;
const revision = z.int().min(0);
const version = z.int32().min(1);
/** Empty for a workflow that runs on no record. */
const collection = z.string().max(200);

export const getEditorContext = operation({
  name: 'getEditorContext',
  summary: 'Read what a workflow may name: fields, relations, actions, inboxes and more',
  method: 'GET',
  path: '/api/editor/context',
  access,
  input: nothing,
  output: editorContext,
});

export const listDrafts = operation({
  name: 'listDrafts',
  summary: 'List every workflow, unpublished and archived ones too',
  method: 'GET',
  path: '/api/editor/workflows',
  access,
  input: z.object(paging),
  output: pageOf(draftSummary),
});

export const createWorkflow = operation({
  name: 'createWorkflow',
  summary: 'Create an unpublished workflow',
  method: 'POST',
  path: '/api/editor/workflows',
  status: 201,
  access,
  input: z.strictObject({ name, collection: collection.default('') }),
  output: draftDetail,
  audit: { type: 'write', label: () => 'create a workflow' },
});

export const duplicateWorkflow = operation({
  name: 'duplicateWorkflow',
  summary: 'Copy a workflow into an unpublished one, with its automated triggers off',
  method: 'POST',
  path: '/api/editor/workflows/:id/duplicate',
  status: 201,
  access,
  input: z.strictObject({ id, name }),
  output: draftDetail,
  audit: { type: 'write', label: (input) => `duplicate the workflow ${input.id}` },
});

export const getDraft = operation({
  name: 'getDraft',
  summary: "Read a workflow's draft",
  method: 'GET',
  path: '/api/editor/workflows/:id',
  access,
  input: z.object({ id }),
  output: draftDetail,
});

export const saveDraft = operation({
  name: 'saveDraft',
  summary: 'Save a draft, finished or not; a conflict if it has changed since that revision',
  method: 'PUT',
  path: '/api/editor/workflows/:id',
  access,
  input: z.strictObject({ id, revision, definition: draft }),
  output: draftDetail,
  audit: { type: 'write', label: (input) => `save a draft of the workflow ${input.id}` },
});

export const publishDraft = operation({
  name: 'publishDraft',
  summary: 'Publish the saved draft as a new version',
  method: 'POST',
  path: '/api/editor/workflows/:id/publish',
  access,
  input: z.strictObject({ id, revision }),
  output: draftDetail,
  audit: { type: 'write', label: (input) => `publish the workflow ${input.id}` },
});

export const getDraftImpact = operation({
  name: 'getDraftImpact',
  summary: 'See what publishing the draft would change; nothing is written',
  method: 'POST',
  path: '/api/editor/workflows/:id/impact',
  access,
  input: z.strictObject({ id, definition: draft.optional().describe('In place of the saved draft') }),
  output: impact,
  audit: { type: 'read', label: (input) => `compared a draft of the workflow ${input.id} with its runs` },
});

export const setWorkflowArchived = operation({
  name: 'setWorkflowArchived',
  summary: 'Archive a workflow, or bring it back',
  method: 'PUT',
  path: '/api/editor/workflows/:id/archived',
  access,
  input: z.strictObject({ id, isArchived: z.boolean() }),
  output: draftDetail,
  audit: { type: 'write', label: (input) => `archive or bring back the workflow ${input.id}` },
});

export const listWorkflowCallers = operation({
  name: 'listWorkflowCallers',
  summary: 'List the published workflows that run this one',
  method: 'GET',
  path: '/api/editor/workflows/:id/callers',
  access,
  input: z.object({ id }),
  output: z.object({ items: z.array(z.object({ id: z.string(), name: z.string() })) }),
});

export const listWorkflowVersions = operation({
  name: 'listWorkflowVersions',
  summary: "List a workflow's published versions",
  method: 'GET',
  path: '/api/editor/workflows/:id/versions',
  access,
  input: z.object({ id, ...paging }),
  output: pageOf(z.object({ version: z.number(), publishedBy: z.string().nullable(), createdAt: timestamp })),
});

export const getWorkflowVersion = operation({
  name: 'getWorkflowVersion',
  summary: 'Read a published version',
  method: 'GET',
  path: '/api/editor/workflows/:id/version',
  access,
  input: z.object({ id, version }),
  output: z.object({ definition: draft }),
});

export const restoreWorkflowVersion = operation({
  name: 'restoreWorkflowVersion',
  summary: 'Replace the draft with a published version',
  method: 'POST',
  path: '/api/editor/workflows/:id/restore',
  access,
  input: z.strictObject({ id, revision, version }),
  output: draftDetail,
  audit: { type: 'write', label: (input) => `restore a version of the workflow ${input.id}` },
});

export const previewDraft = operation({
  name: 'previewDraft',
  summary: 'See what an unsaved definition would do on a record, under your own role',
  method: 'POST',
  path: '/api/editor/preview',
  access,
  input: z.strictObject({
    definition: draft,
    recordId: recordIdIfAny,
    inputs,
    script: walkScript.optional().describe('Answers, outside results and time, to go past the first stop'),
  }),
  output: preview.extend({ walk: walk.optional() }),
  audit: { type: 'read', label: () => 'tried a draft of a workflow' },
});

export const convertFromBpmn = operation({
  name: 'convertFromBpmn',
  summary: 'Turn a BPMN 2.0 file into a definition; nothing is saved',
  method: 'POST',
  path: '/api/editor/from-bpmn',
  access,
  input: z.strictObject({
    base64: z.base64(),
    collection: collection.optional(),
    fallbackCollection: collection.optional().describe('For a diagram that names none'),
    pool: z.string().min(1).optional(),
  }),
  output: z.object({ definition: draft }),
});

export const listBpmnPools = operation({
  name: 'listBpmnPools',
  summary: 'List the pools of a BPMN 2.0 file, of which a conversion takes one',
  method: 'POST',
  path: '/api/editor/bpmn-pools',
  access,
  input: z.strictObject({ base64: z.base64() }),
  output: z.object({ pools: z.array(z.object({ id: z.string(), name: z.string() })) }),
});

export const convertToBpmn = operation({
  name: 'convertToBpmn',
  summary: 'Turn a definition into a BPMN 2.0 file',
  method: 'POST',
  path: '/api/editor/to-bpmn',
  access,
  input: z.strictObject({ definition: finished }),
  output: z.object({ xml: z.string() }),
});
