import { z } from 'zod';
import { operation } from '../operation.ts';
import { runId } from './fields.ts';

export const getEvidence = operation({
  name: 'getEvidence',
  summary: 'Get the signed evidence of a run, if you may read all that it holds',
  method: 'GET',
  path: '/api/runs/:id/evidence',
  access: 'person',
  input: z.strictObject({ id: runId }),
  output: z.object({
    fileName: z.string(),
    content: z.string().describe('Save it unchanged, as UTF-8: the signature covers its bytes'),
  }),
  audit: { type: 'read', label: (input) => `read the evidence of run ${input.id}` },
});
