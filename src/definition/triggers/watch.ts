import { z } from 'zod';
import { advising, duration, name } from '../kinds/common-keys.ts';
import { runAs, type TriggerKind, UNATTENDED } from './trigger.ts';

export const DEFAULT_WATCH_INTERVAL = '10s';

const options = z.strictObject(
  {
    segment: name,
    every: duration.optional(),
    existing: z.boolean().optional(),
    runAs,
  },
  advising('Write it as { segment: NAME, runAs: EMAIL }'),
);

export type Watch = z.output<typeof options>;

export const watch: TriggerKind<boolean | Watch> = {
  ...UNATTENDED,
  schema: z.union([options, z.boolean()]),
  via: ' for a record that entered its watched segment',
  notFound: 'The watch of this workflow is off.',
};
