import { z } from 'zod';
import { operation } from '../operation.ts';
import { nothing, pageOf, paging, person } from './fields.ts';
import { email, link, profile, user, userId } from './people.ts';

export const listUsers = operation({
  name: 'listUsers',
  summary: 'List users',
  method: 'GET',
  path: '/api/users',
  access: 'administer',
  input: z.object(paging),
  output: pageOf(user),
});

export const inviteUser = operation({
  name: 'inviteUser',
  summary: 'Add a user, and get the link with which they choose a password',
  method: 'POST',
  path: '/api/users',
  status: 201,
  access: 'administer',
  input: z
    .strictObject({ email, ...profile, tags: profile.tags.default({}) })
    .partial({ team: true, teams: true }),
  output: z.object({ user, link }),
  audit: { type: 'write', label: () => 'invite a user' },
});

export const correctInvitation = operation({
  name: 'correctInvitation',
  summary: 'Correct the address of somebody who has not come in yet, and get a new link',
  method: 'POST',
  path: '/api/users/:id/invitation',
  access: 'administer',
  input: z.strictObject({ id: userId, email }),
  output: z.object({ user, link }),
  audit: { type: 'write', label: ({ id }) => `correct the address of user ${id}` },
});

export const editUser = operation({
  name: 'editUser',
  summary: "Change a user's level, role, teams or tags, or disable or enable them",
  method: 'PATCH',
  path: '/api/users/:id',
  access: 'administer',
  input: z
    .strictObject({
      ...profile,
      disabled: z.boolean(),
      expected: z
        .strictObject(profile)
        .partial({ team: true, teams: true })
        .describe('The user as you saw them. If they differ by now, nothing is changed'),
    })
    .partial()
    .extend({ id: userId }),
  output: user,
  audit: { type: 'write', label: ({ id }) => `change user ${id}` },
});

export const createPasswordLink = operation({
  name: 'createPasswordLink',
  summary: 'Get a link with which a user chooses a new password',
  method: 'POST',
  path: '/api/users/:id/password-link',
  status: 201,
  access: 'administer',
  input: z.strictObject({ id: userId }),
  output: link,
  audit: { type: 'write', label: ({ id }) => `create a password link for user ${id}` },
});

export const clearSecondFactor = operation({
  name: 'clearSecondFactor',
  summary: "Clear another user's second factor, and end their sessions",
  method: 'DELETE',
  path: '/api/users/:id/second-factor',
  access: 'administer',
  input: z.strictObject({ id: userId }),
  output: user,
  audit: { type: 'write', label: ({ id }) => `clear the second factor of user ${id}` },
});

export const listTeammates = operation({
  name: 'listTeammates',
  summary: 'List the people who share a team or an inbox with you; for a supervisor, everybody',
  method: 'GET',
  path: '/api/teammates',
  access: 'person',
  input: nothing,
  output: pageOf(
    person.extend({
      team: z.string(),
      teams: z.array(z.string()),
      inboxes: z.array(z.string()),
      disabled: z.boolean(),
    }),
  ),
});
