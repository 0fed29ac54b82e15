import { z } from 'zod';
import { formFieldSchema } from '../../definition/form.ts';

export const actionFormSchema = z.record(
  z.string().min(1),
  formFieldSchema.extend({ type: z.enum(['string', 'number', 'boolean', 'date', 'file']).default('string') }),
);
