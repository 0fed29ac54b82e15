import { z } from 'zod';
import { operation } from '../operation.ts';
import { nothing } from './fields.ts';
import { authenticator, code, email, password, profile, user } from './people.ts';

const secret = z.string().min(1).max(200);
const proof = { code: code.optional(), authenticator: authenticator.optional() };
const signedIn = user.extend({ recoveryCodes: z.array(z.string()).optional() });

export const getSignInMethods = operation({
  name: 'getSignInMethods',
  summary: 'See how people sign in here',
  method: 'GET',
  path: '/api/sign-in',
  access: 'anyone',
  input: nothing,
  output: z.object({
    passwords: z.boolean(),
    secondFactor: z.enum(['optional', 'required']),
    singleSignOn: z.boolean(),
    resetByEmail: z.boolean(),
  }),
});

export const signIn = operation({
  name: 'signIn',
  summary: "Open a session in the browser's cookie",
  method: 'POST',
  path: '/api/session',
  access: 'anyone',
  input: z.strictObject({ email, password, ...proof }),
  output: signedIn,
});

export const beginSingleSignOn = operation({
  name: 'beginSingleSignOn',
  summary: "Get the address of the identity provider's sign-in page",
  method: 'POST',
  path: '/api/sign-in/provider',
  access: 'anyone',
  input: z.strictObject({ anotherAccount: z.boolean().optional() }),
  output: z.object({ url: z.string() }),
});

export const finishSingleSignOn = operation({
  name: 'finishSingleSignOn',
  summary: "Hand in the identity provider's answer, and open a session",
  method: 'POST',
  path: '/api/sign-in/provider/answer',
  access: 'anyone',
  input: z.strictObject({ query: z.string().max(16_000) }),
  output: user,
});

export const requestPasswordReset = operation({
  name: 'requestPasswordReset',
  summary: 'Have a reset link emailed, if the address has an account with a password',
  method: 'POST',
  path: '/api/sign-in/reset',
  status: 202,
  access: 'anyone',
  input: z.strictObject({ email }),
  output: nothing,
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
    purpose: z.enum(['first-admin', 'invitation', 'reset', 'recovery', 'sign-in']),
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
    ...proof,
  }),
  output: signedIn,
});

export const getMe = operation({
  name: 'getMe',
  summary: 'Read your own account',
  method: 'GET',
  path: '/api/me',
  access: 'person',
  input: nothing,
  output: user.extend({
    serverUrl: z.string(),
    version: z.string(),
    recoveryCodesLeft: z.number(),
    /** Then this session may replace the second factor with no code. */
    cameByRecoveryCode: z.boolean(),
  }),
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
