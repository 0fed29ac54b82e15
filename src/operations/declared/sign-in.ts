import { z } from 'zod';
import { operation } from '../operation.ts';
import { nothing } from './fields.ts';
import { email, profile, user } from './people.ts';

const password = z.string().max(1000);
const secret = z.string().min(1).max(200);

export const signIn = operation({
  name: 'signIn',
  summary: "Open a session in the browser's cookie",
  method: 'POST',
  path: '/api/session',
  access: 'anyone',
  input: z.strictObject({ email, password }),
  output: user,
});

export const signOut = operation({
  name: 'signOut',
  summary: 'End this session',
  method: 'DELETE',
  path: '/api/session',
  access: 'person',
  input: nothing,
  output: nothing,
});

export const readLink = operation({
  name: 'readLink',
  summary: 'See what a link is for, without using it up',
  method: 'POST',
  path: '/api/links/read',
  access: 'anyone',
  input: z.strictObject({ secret }),
  output: z.object({
    purpose: z.enum(['first-admin', 'invitation', 'reset', 'sign-in']),
    email: z.string().optional(),
    /** What the first admin chooses from. */
    choices: z.object({ roles: z.array(z.string()), teams: z.array(z.string()) }).optional(),
  }),
});

export const redeemLink = operation({
  name: 'redeemLink',
  summary: 'Use a link up, set the password that it asks for, and open a session',
  method: 'POST',
  path: '/api/links/redeem',
  access: 'anyone',
  input: z.strictObject({
    secret,
    password: password.optional(),
    profile: z.strictObject({ email, role: profile.role, team: profile.team }).optional(),
  }),
  output: user,
});

export const getMe = operation({
  name: 'getMe',
  summary: 'Read your own account',
  method: 'GET',
  path: '/api/me',
  access: 'person',
  input: nothing,
  output: user.extend({ serverUrl: z.string(), version: z.string() }),
});

export const changePassword = operation({
  name: 'changePassword',
  summary: 'Change your password, and end your other sessions',
  method: 'PUT',
  path: '/api/me/password',
  access: 'person',
  input: z.strictObject({ currentPassword: password.optional(), newPassword: password }),
  output: nothing,
  audit: { type: 'write', label: () => 'change their password' },
});
