import { z } from 'zod';

/** `fetch` refuses these two as well, but only at the call, and with an error that quotes the secret. */
export const httpUrl = z
  .url({ protocol: /^https?$/ })
  .refine(
    (text) => !URL.parse(text)?.username && !URL.parse(text)?.password,
    'It must not hold a user name or a password',
  );
const headerValue = z
  .string()
  .trim()
  .regex(/^[\t -~]*$/, 'It must be one line of ASCII text: look for a no-break space or a curly quote');

const text = z.string().min(1);

const auth = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('oauth2'),
    tokenUrl: httpUrl,
    clientId: text,
    clientSecret: text,
    scope: z.union([text, z.array(text).min(1)]).optional(),
    audience: text.optional(),
    credentialsIn: z.enum(['header', 'body']).default('header'),
  }),
  z.strictObject({
    type: z.literal('basic'),
    user: z.string().regex(/^[^:]*$/, 'It cannot hold a colon'),
    password: z.string().default(''),
  }),
]);

export const connectorSchema = z
  .strictObject({
    type: z.enum(['mcp', 'http']).default('mcp'),
    url: httpUrl,
    headers: z.record(z.string(), headerValue).default({}),
    auth: auth.optional(),
    oauth: z.boolean().default(false),
    clientId: z.string().min(1).optional(),
    clientSecret: z.string().min(1).optional(),
  })
  .refine(({ oauth, clientId }) => oauth || !clientId, {
    path: ['clientId'],
    message: 'It needs "oauth: true"',
  })
  .refine(({ clientId, clientSecret }) => clientId || !clientSecret, {
    path: ['clientSecret'],
    message: 'It needs a "clientId"',
  })
  .refine(({ type, oauth }) => type === 'mcp' || !oauth, {
    path: ['oauth'],
    message: 'Only an MCP connector signs users in. Put the credentials in "auth" or "headers"',
  })
  .refine(({ type, auth }) => type === 'http' || !auth, {
    path: ['auth'],
    message: 'It needs "type: http". An MCP connector takes "headers" or "oauth"',
  })
  .refine(
    ({ auth, headers }) => !auth || !Object.keys(headers).some((name) => /^authorization$/i.test(name)),
    {
      path: ['auth'],
      message: 'It sets the header Authorization, so remove that from "headers"',
    },
  );

export type HttpConnector = z.output<typeof connectorSchema>;
