import { z } from 'zod';
import { LAPSES, LEVELS } from '../../vocabulary.ts';
import { timestamp, withoutNul } from './fields.ts';

export const userId = z.int().positive();

export const email = withoutNul.min(1).max(320);

export const password = z.string().max(1000);

/** From an authenticator app, or a recovery code. */
export const code = z.string().max(100);

export const authenticator = z.strictObject({
  secret: z.string().regex(/^[A-Z2-7]{32}$/, 'must be a key from newAuthenticator'),
  code,
});

export const profile = {
  level: z.enum(LEVELS),
  role: z.string().max(200),
  team: z.string().max(200).describe('Their only team, or the first of `teams`'),
  teams: z.array(z.string().max(200)).min(1).max(100),
  tags: z.record(z.string().min(1).max(200), z.string().max(1000)),
};

export const user = z.object({
  id: z.number(),
  email: z.string(),
  level: z.enum(LEVELS),
  role: z.string(),
  /** The first of `teams`. */
  team: z.string(),
  teams: z.array(z.string()),
  tags: z.record(z.string(), z.string()),
  disabled: z.boolean(),
  /** An admin, the identity provider, or both. */
  disabledBecause: z.array(z.enum(['admin', ...LAPSES])),
  hasPassword: z.boolean(),
  /** Absent once it has been used. */
  invitation: z.enum(['open', 'expired']).optional(),
  isService: z.literal(true).optional(),
  hasSecondFactor: z.boolean(),
  usesSingleSignOn: z.boolean(),
});

export const link = z.object({
  url: z.string(),
  expiresAt: timestamp,
  /** Absent where no mail server is set up. */
  email: z.enum(['sent', 'failed']).optional(),
});
