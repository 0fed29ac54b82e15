import { z } from 'zod';
import { MAX_NOTE_LENGTH } from '../../vocabulary.ts';
import { HARMLESS, operation } from '../operation.ts';
import { pageOf, paging, person, recordId, runId, timestamp, withoutNul } from './fields.ts';
import { collectionName } from './records.ts';

const topic = z.strictObject({
  runId: runId.optional(),
  collectionName: collectionName.optional(),
  recordId: recordId.optional(),
});

const note = z.object({
  id: z.number(),
  text: z.string(),
  by: person.optional(),
  client: z.string().nullable(),
  createdAt: timestamp,
});

export const addNote = operation({
  name: 'addNote',
  summary: 'Leave a note on a run or a record',
  method: 'POST',
  path: '/api/notes',
  status: 201,
  access: { tool: 'addNote', scopes: ['mcp:action'] },
  input: topic.extend({
    text: withoutNul
      .max(MAX_NOTE_LENGTH)
      .regex(/\S/, 'must not be empty')
      .describe('Plain text. @ and an email address tells that person'),
  }),
  output: note.extend({ told: z.array(person) }),
  audit: { type: 'write', label: () => 'leave a note' },
  listing: {
    title: 'Leave a note',
    description: 'Leaves a note for colleagues on a record (collectionName and recordId), or on a run.',
    annotations: { ...HARMLESS, idempotentHint: false },
  },
});

export const listNotes = operation({
  name: 'listNotes',
  summary: 'List the notes on a run or a record, newest first',
  method: 'GET',
  path: '/api/notes',
  access: 'person',
  input: topic.extend(paging),
  output: pageOf(note),
});
