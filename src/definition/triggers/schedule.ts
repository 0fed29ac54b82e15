import { z } from 'zod';
import { advising, name } from '../kinds/common-keys.ts';
import { runAs, type TriggerKind, UNATTENDED } from './trigger.ts';

const options = z.strictObject(
  {
    cron: name,
    timeZone: name.optional(),
    segment: name.optional(),
    oncePerRecord: z.boolean().optional(),
    runAs,
  },
  advising('Write it as { cron: "0 2 * * *", segment: NAME, runAs: EMAIL }'),
);

export type Schedule = z.output<typeof options>;

export const schedule: TriggerKind<boolean | Schedule> = {
  ...UNATTENDED,
  schema: z.union([options, z.boolean()]),
  via: ' on its schedule',
  notFound: 'The schedule of this workflow is off.',
};
