import { z } from 'zod';
import { operation } from '../operation.ts';
import { nothing, timestamp } from './fields.ts';

const link = z.object({
  /** Whether the settings have a Slack app. */
  isOn: z.boolean(),
  accountName: z.string().optional().describe('The Slack account that answers as you'),
});

export const getSlackLink = operation({
  name: 'getSlackLink',
  summary: 'Read which Slack account is linked to yours',
  method: 'GET',
  path: '/api/me/slack',
  access: 'person',
  input: nothing,
  output: link,
});

export const createSlackCode = operation({
  name: 'createSlackCode',
  summary: 'Get a code that links the Slack account in which it is entered. It needs a session',
  method: 'POST',
  path: '/api/me/slack/code',
  access: 'person',
  input: nothing,
  output: z.object({ code: z.string(), expiresAt: timestamp }),
  audit: { type: 'write', label: () => 'get a code to link Slack' },
});

export const unlinkSlack = operation({
  name: 'unlinkSlack',
  summary: 'Unlink your Slack account',
  method: 'DELETE',
  path: '/api/me/slack',
  access: 'person',
  input: nothing,
  output: link,
  audit: { type: 'write', label: () => 'unlink their Slack account' },
});
