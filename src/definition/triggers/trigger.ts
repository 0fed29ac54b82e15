import { z } from 'zod';
import { advising } from '../kinds/common-keys.ts';

/** The counter that a trigger's attempts go to. */
export interface TriggerRate {
  per: 'user' | 'workflow';
  /** Triggers with the same `name` and `per` share one counter. */
  name: string;
  /** The key under `limits` in the settings. */
  limit: 'triggersPerMinute' | 'webhookPerMinute';
  /** What a caller is told there have been too many of. */
  what: string;
}

/** A way to start runs. Its setting is `false` when it is off, and otherwise `true` or its options. */
export interface TriggerKind<Setting extends boolean | object = boolean> {
  schema: z.ZodType<Setting, Setting>;
  isOnByDefault: boolean;
  /** Starts runs with no person at a screen, so it needs a fallback inbox, and a higher level to change the workflow. */
  isAutomated: boolean;
  /** Follows the workflow's name in the activity log. */
  via: string;
  /** Whether the log has an entry for an accepted request, besides the one for its run. */
  logsRequest: boolean;
  rate: TriggerRate;
  /** What a caller is told when the trigger is off, or the workflow unknown. */
  notFound: string;
  /** What a caller from another team is told. Without it they get `notFound`, and learn nothing of the workflow. */
  forbidden?: string;
}

export const PER_USER: TriggerRate = {
  per: 'user',
  name: 'trigger',
  limit: 'triggersPerMinute',
  what: 'workflow triggers',
};

export const runAs = z
  .string(advising('Give the email of a service user, made with `countersign user add EMAIL --service`'))
  .min(1)
  .max(320);

export const UNATTENDED = {
  isOnByDefault: false,
  isAutomated: true,
  logsRequest: false,
  rate: PER_USER,
  forbidden: `The user in "runAs" is in none of the workflow's teams.`,
};
