import { z } from 'zod';
import { TRIGGER_TYPES, type TriggerType } from '../../vocabulary.ts';
import { name } from '../kinds/common-keys.ts';
import { manual } from './manual.ts';
import { mcp } from './mcp.ts';
import { schedule } from './schedule.ts';
import type { TriggerKind } from './trigger.ts';
import { watch } from './watch.ts';
import { webhook } from './webhook.ts';

const KINDS = { manual, webhook, mcp, schedule, watch };

export const TRIGGERS: Record<TriggerType, TriggerKind<boolean | object>> = KINDS;

export const AUTOMATED_TRIGGERS = TRIGGER_TYPES.filter((type) => TRIGGERS[type].isAutomated);

function forEachTrigger(partOf: (kind: TriggerKind<boolean | object>) => unknown): unknown {
  return Object.fromEntries(TRIGGER_TYPES.map((type) => [type, partOf(TRIGGERS[type])]));
}

const settings = forEachTrigger(({ schema }) => schema) as {
  [Type in TriggerType]: (typeof KINDS)[Type]['schema'];
};

/** How a workflow's triggers stand. */
export const triggerSettingsSchema = z.object({ ...settings, fallbackInbox: z.string().nullable() });

/** In an answer, a schedule or a watch that was never set up is left out. */
export const shownTriggersSchema = triggerSettingsSchema.partial({ schedule: true, watch: true });

/** What a file, or a change, says of them. */
export const triggersSchema = z.strictObject({ ...settings, fallbackInbox: name.nullable() }).partial();

export type TriggerSettings = z.output<typeof triggerSettingsSchema>;
export type Triggers = z.output<typeof triggersSchema>;

export const DEFAULT_TRIGGERS: TriggerSettings = {
  ...(forEachTrigger(({ isOnByDefault }) => isOnByDefault) as Record<TriggerType, boolean>),
  fallbackInbox: null,
};
