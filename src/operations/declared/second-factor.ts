import { z } from 'zod';
import { operation } from '../operation.ts';
import { nothing } from './fields.ts';
import { authenticator, code, email, password } from './people.ts';

export const newAuthenticator = operation({
  name: 'newAuthenticator',
  summary: 'Get a random key for an authenticator app; nothing is stored',
  method: 'POST',
  path: '/api/authenticators',
  access: 'anyone',
  input: z.strictObject({ email }),
  output: z.object({ secret: z.string(), uri: z.string() }),
});

export const setSecondFactor = operation({
  name: 'setSecondFactor',
  summary: 'Set up or replace your second factor, get recovery codes, and end your other sessions',
  method: 'PUT',
  path: '/api/me/second-factor',
  access: 'person',
  input: z.strictObject({ password, code: code.optional(), authenticator }),
  output: z.object({ recoveryCodes: z.array(z.string()) }),
  audit: { type: 'write', label: () => 'set up a second factor' },
});

export const removeSecondFactor = operation({
  name: 'removeSecondFactor',
  summary: 'Remove your second factor',
  method: 'DELETE',
  path: '/api/me/second-factor',
  access: 'person',
  input: z.strictObject({ password, code }),
  output: nothing,
  audit: { type: 'write', label: () => 'remove their second factor' },
});
