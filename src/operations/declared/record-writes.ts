import { z } from 'zod';
import { valuesSchema } from '../../definition/value.ts';
import { operation } from '../operation.ts';
import { recordId } from './fields.ts';
import { collectionName, MAX_RECORD_IDS, relationName } from './records.ts';

const WRITES = { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false };
const MAY_WAIT = 'An approvalRequestId means that people must approve first: see getApproval.';

const attributes = valuesSchema.describe('Values by field name. Send a decimal as a string to keep it exact');
const recordIds = z.array(recordId).min(1).max(MAX_RECORD_IDS);
/** In place of the other keys, when a rule wants the write approved first. */
const requested = { approvalRequestId: z.string(), url: z.string(), message: z.string() };
const written = z.object({ record: valuesSchema, recordId: z.string(), ...requested }).partial();
const linked = z
  .object({ success: z.boolean(), ...requested })
  .partial()
  .required({ message: true });

export const create = operation({
  name: 'create',
  summary: 'Create a record',
  method: 'POST',
  path: '/api/data/create',
  access: { tool: 'create', scopes: ['mcp:write'] },
  input: z.strictObject({ collectionName, attributes }),
  output: written,
  audit: { type: 'write', label: (input) => `create a record of "${input.collectionName}"` },
  listing: {
    title: 'Create a record',
    description:
      'Creates one record (row) in a collection (a database table), and returns it with its id. describeCollection ' +
      'says which fields are required. Calling it twice creates two records. ' +
      MAY_WAIT,
    annotations: { ...WRITES, destructiveHint: false, idempotentHint: false },
  },
});

export const update = operation({
  name: 'update',
  summary: 'Change fields of a record',
  method: 'POST',
  path: '/api/data/update',
  access: { tool: 'update', scopes: ['mcp:write'] },
  input: z.strictObject({ collectionName, recordId, attributes }),
  output: written,
  audit: { type: 'write', label: (input) => `update a record of "${input.collectionName}"` },
  listing: {
    title: 'Update a record',
    description:
      'Changes the given fields of one record, and leaves the others as they are. null empties a field. Never write ' +
      'back a value that was returned cut. Where a workflow or an action does the job, prefer it: it follows the ' +
      "company's process. " +
      MAY_WAIT,
    annotations: WRITES,
  },
});

const deleteRecords = operation({
  name: 'delete',
  summary: 'Delete records',
  method: 'POST',
  path: '/api/data/delete',
  access: { tool: 'delete', scopes: ['mcp:write'] },
  input: z.strictObject({ collectionName, recordIds }),
  output: z.object({ deletedCount: z.number(), ...requested }).partial(),
  audit: { type: 'write', label: (input) => `delete records of "${input.collectionName}"` },
  listing: {
    title: 'Delete records',
    description:
      'Deletes records of a collection for good, by the ids that the tool list returned. If the database refuses ' +
      'one, none is deleted. deletedCount says how many were really removed: an id that matches nothing is skipped. ' +
      MAY_WAIT,
    annotations: WRITES,
  },
});

export { deleteRecords as delete };

export const associate = operation({
  name: 'associate',
  summary: 'Link two records',
  method: 'POST',
  path: '/api/data/associate',
  access: { tool: 'associate', scopes: ['mcp:write'] },
  input: z.strictObject({ collectionName, relationName, parentRecordId: recordId, targetRecordId: recordId }),
  output: linked,
  audit: { type: 'write', label: (input) => `link a record through "${input.relationName}"` },
  listing: {
    title: 'Link two records',
    description:
      'Links an existing record (targetRecordId) to a record of collectionName (parentRecordId) through one of that ' +
      "collection's relations, such as a tag to a customer. Unless the relation is many-to-many, this replaces the " +
      'link that the foreign key held before. ' +
      MAY_WAIT,
    annotations: WRITES,
  },
});

export const dissociate = operation({
  name: 'dissociate',
  summary: 'Unlink records',
  method: 'POST',
  path: '/api/data/dissociate',
  access: { tool: 'dissociate', scopes: ['mcp:write'] },
  input: z.strictObject({
    collectionName,
    relationName,
    parentRecordId: recordId,
    targetRecordIds: recordIds,
  }),
  output: linked,
  audit: { type: 'write', label: (input) => `unlink records from "${input.relationName}"` },
  listing: {
    title: 'Unlink records',
    description:
      'Removes the links between a record of collectionName (parentRecordId) and related records (targetRecordIds). ' +
      'The records themselves are never deleted. ' +
      MAY_WAIT,
    annotations: WRITES,
  },
});
