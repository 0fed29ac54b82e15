import { z } from 'zod';
import { operation } from '../operation.ts';
import { form, nothing, pageOf } from './fields.ts';

const name = z.string().min(1).max(200);

export const beginConnectorSignIn = operation({
  name: 'beginConnectorSignIn',
  summary: 'Get the page on which to sign in to a connector that uses OAuth',
  method: 'POST',
  path: '/api/connectors/:name/sign-in',
  access: 'person',
  input: z.strictObject({ name }),
  output: z.object({ authorizationUrl: z.string() }),
});

export const finishConnectorSignIn = operation({
  name: 'finishConnectorSignIn',
  summary: "Hand in the connector's code, and resume your runs that waited for it",
  method: 'POST',
  path: '/api/connectors/:name/code',
  access: 'person',
  input: z.strictObject({
    name,
    code: z.string().min(1),
    state: z.string().min(1),
    iss: z.string().optional(),
  }),
  output: z.object({ resumedRuns: z.number() }),
  audit: { type: 'write', label: (input) => `sign in to the connector "${input.name}"` },
});

export const listConnectorSignIns = operation({
  name: 'listConnectorSignIns',
  summary: 'List the connectors that use OAuth, and whether you are signed in to each',
  method: 'GET',
  path: '/api/connector-sign-ins',
  access: 'person',
  input: nothing,
  output: pageOf(z.object({ name: z.string(), isSignedIn: z.boolean() })),
});

export const removeConnectorSignIn = operation({
  name: 'removeConnectorSignIn',
  summary: 'Forget your sign-in to a connector',
  method: 'DELETE',
  path: '/api/connectors/:name/sign-in',
  access: 'person',
  input: z.strictObject({ name }),
  output: z.object({}),
  audit: { type: 'write', label: (input) => `unlink the connector "${input.name}"` },
});

export const listConnectorTools = operation({
  name: 'listConnectorTools',
  summary: "List a connector's tools",
  method: 'GET',
  path: '/api/connectors/:name/tools',
  access: 'edit-workflows',
  input: z.object({ name }),
  output: pageOf(z.object({ name: z.string(), description: z.string().optional(), form })),
});
