import { z } from 'zod';
import { PER_USER, type TriggerKind } from './trigger.ts';

export const manual: TriggerKind = {
  schema: z.boolean(),
  isOnByDefault: true,
  isAutomated: false,
  via: '',
  logsRequest: false,
  rate: PER_USER,
  notFound: 'There is no such workflow that you can start by hand.',
};
