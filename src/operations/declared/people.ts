import { z } from 'zod';
import { LEVELS } from '../../vocabulary.ts';
import { timestamp } from './fields.ts';

export const userId = z.int().positive();

export const email = z
  .string()
  .min(1)
  .max(320)
  .refine((text) => !text.includes('\0'), 'must not contain a NUL character');

export const profile = {
  level: z.enum(LEVELS),
  role: z.string().max(200),
  team: z.string().max(200),
  tags: z.record(z.string().min(1).max(200), z.string().max(1000)),
};

export const user = z.object({
  id: z.number(),
  email: z.string(),
  level: z.enum(LEVELS),
  role: z.string(),
  team: z.string(),
  tags: z.record(z.string(), z.string()),
  disabled: z.boolean(),
  hasPassword: z.boolean(),
  isService: z.literal(true).optional(),
});

export const link = z.object({ url: z.string(), expiresAt: timestamp });
