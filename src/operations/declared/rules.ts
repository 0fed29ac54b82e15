import { z } from 'zod';
import { operation } from '../operation.ts';
import { nothing, pageOf } from './fields.ts';

const total = z.object({
  by: z.string().optional().describe('The value of `by`, where that names only the user'),
  email: z.string().optional().describe('Whose total it is, where `by` is user.id'),
  spent: z.string(),
});

export const listRules = operation({
  name: 'listRules',
  summary: 'List the rules, with what is spent of each budget',
  method: 'GET',
  path: '/api/rules',
  access: 'manage-workflows',
  input: nothing,
  output: pageOf(
    z.object({
      name: z.string(),
      words: z.string(),
      when: z.string().optional(),
      refuse: z.string().optional(),
      budget: z
        .object({
          sum: z.string().optional(),
          max: z.string(),
          per: z.string(),
          by: z.string().optional(),
          totals: z.array(total).describe('The largest hundred, largest first'),
        })
        .optional(),
    }),
  ),
});
