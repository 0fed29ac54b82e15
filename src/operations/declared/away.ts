import { z } from 'zod';
import { operation } from '../operation.ts';
import { dayOrTime, nothing, timestamp } from './fields.ts';
import { userId } from './people.ts';

const away = z.object({ until: timestamp.nullable(), delegateId: z.number().nullable() });

export const getAway = operation({
  name: 'getAway',
  summary: 'Read until when you are away, and who stands in',
  method: 'GET',
  path: '/api/me/away',
  access: 'person',
  input: nothing,
  output: away,
});

export const setAway = operation({
  name: 'setAway',
  summary: 'Pass the tasks that are assigned to you on to a colleague, or (with null) come back',
  method: 'PUT',
  path: '/api/me/away',
  access: 'person',
  input: z.strictObject({
    until: dayOrTime.nullable().describe("A time, or your last day away in the project's time zone"),
    delegateId: userId.nullable().optional(),
  }),
  output: away.extend({
    passed: z.number(),
    kept: z.number().describe('The tasks that stay with you, since the delegate may not work on them'),
  }),
  audit: { type: 'write', label: () => 'say that they are away' },
});
