import { z } from 'zod';
import { TOKEN_KINDS, TOKEN_SCOPES } from '../../vocabulary.ts';
import { operation } from '../operation.ts';
import { nothing, pageOf, paging, timestamp } from './fields.ts';
import { userId } from './people.ts';

const owner = userId.optional().describe('Default: you. Only an admin may name someone else');

const token = z.object({
  id: z.number(),
  userId: z.number(),
  kind: z.string(),
  name: z.string().nullable(),
  scopes: z.array(z.enum(TOKEN_SCOPES)),
  createdAt: timestamp,
  expiresAt: timestamp.nullable(),
  expired: z.boolean(),
  revokedAt: timestamp.nullable(),
  madeBy: z
    .number()
    .nullable()
    .describe('Set if another user made it. Such a token never answers or approves'),
});

export const listTokens = operation({
  name: 'listTokens',
  summary: "List a user's tokens",
  method: 'GET',
  path: '/api/tokens',
  access: 'person',
  input: z.object({ userId: owner, ...paging }),
  output: pageOf(token),
});

export const createToken = operation({
  name: 'createToken',
  summary: 'Create a token; its secret is shown this once',
  method: 'POST',
  path: '/api/tokens',
  status: 201,
  access: 'person',
  input: z.strictObject({
    userId: owner,
    kind: z.enum(TOKEN_KINDS),
    name: z
      .string()
      .trim()
      .regex(/^[^\0]{1,100}$/, 'must have 1 to 100 characters')
      .optional(),
    scopes: z.array(z.enum(TOKEN_SCOPES)).min(1).optional(),
  }),
  output: z.object({ token, secret: z.string() }),
  audit: { type: 'write', label: ({ kind }) => `create a token (${kind})` },
});

export const revokeToken = operation({
  name: 'revokeToken',
  summary: 'Revoke a token',
  method: 'DELETE',
  path: '/api/tokens/:id',
  access: 'person',
  input: z.strictObject({ id: z.int().positive() }),
  output: nothing,
  audit: { type: 'write', label: ({ id }) => `revoke token ${id}` },
});
