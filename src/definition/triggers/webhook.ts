import { z } from 'zod';
import type { TriggerKind } from './trigger.ts';

export const webhook: TriggerKind = {
  schema: z.boolean(),
  isOnByDefault: false,
  isAutomated: true,
  via: ' via webhook',
  logsRequest: false,
  rate: { per: 'workflow', name: 'webhook', limit: 'webhookPerMinute', what: 'calls of this webhook' },
  notFound: 'The webhook trigger of this workflow is off.',
  forbidden: "The token's user is in none of the workflow's teams.",
};
