import { z } from 'zod';
import { filterSchema } from '../../definition/filter.ts';
import { operation } from '../operation.ts';
import { nothing, pageOf, timestamp } from './fields.ts';

export const listRuntimes = operation({
  name: 'listRuntimes',
  summary: 'List the runtimes that have reported in, with their health and what they can do',
  method: 'GET',
  path: '/api/runtimes',
  access: 'manage-workflows',
  input: nothing,
  output: pageOf(
    z.object({
      id: z.string(),
      health: z.enum(['alive', 'silent', 'stopped']),
      startedAt: timestamp,
      seenAt: timestamp,
      version: z.string(),
      stepKinds: z.array(z.string()),
      actions: z.array(z.object({ collection: z.string(), name: z.string() })),
      connectors: z.array(z.string()),
      model: z.string().nullable(),
    }),
  ),
});

const grant = z.object({ name: z.string(), can: z.array(z.string()) });

export const getRolesAndTeams = operation({
  name: 'getRolesAndTeams',
  summary: 'Read the roles and teams of countersign.yaml',
  method: 'GET',
  path: '/api/roles-and-teams',
  access: 'administer',
  input: nothing,
  output: z.object({
    roles: z.array(
      z.object({
        name: z.string(),
        collections: z.array(grant.extend({ scope: filterSchema.optional() })),
        actions: z.array(grant.extend({ requireApproval: z.union([z.boolean(), filterSchema]).optional() })),
      }),
    ),
    teams: z.array(z.object({ name: z.string(), inboxes: z.array(z.string()) })),
  }),
});

export const getTriggerPrerequisites = operation({
  name: 'getTriggerPrerequisites',
  summary:
    'Read what an automated trigger needs: the inboxes to choose from, and whether a runtime has reported in',
  method: 'GET',
  path: '/api/trigger-prerequisites',
  access: 'person',
  input: nothing,
  output: z.object({ inboxes: z.array(z.string()), hasRuntime: z.boolean() }),
});
