import { z } from 'zod';
import { PER_USER, type TriggerKind } from './trigger.ts';

export const mcp: TriggerKind = {
  schema: z.boolean(),
  isOnByDefault: false,
  isAutomated: true,
  via: ' via MCP',
  logsRequest: true,
  rate: PER_USER,
  notFound:
    'No workflow with this id is available to you over MCP. Call listWorkflows to see those that are; ' +
    'if it has just listed this id, do not retry it.',
};
