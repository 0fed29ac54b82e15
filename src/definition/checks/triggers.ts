import { UNATTENDED_TRIGGERS } from '../../vocabulary.ts';
import { ambiguityOf, nextDueTime } from '../cron.ts';
import type { Finding } from '../document/problem.ts';
import { mustBeGiven } from '../form.ts';
import { noSuchZone, zoneNamed } from '../time-zone.ts';
import { AUTOMATED_TRIGGERS } from '../triggers/all.ts';
import type { Schedule } from '../triggers/schedule.ts';
import type { Watch } from '../triggers/watch.ts';
import type { Workflow } from '../workflow.ts';
import { type CheckContext, checkName, segmentsOf } from './context.ts';
import { refuseKeys } from './keys.ts';

const CRON_ADVICE =
  'Write minute, hour, day, month and weekday, such as "0 2 * * *". Seconds may come first.';

export function checkFallbackInbox({ triggers = {} }: Workflow, { inboxes }: CheckContext): Finding[] {
  if (triggers.fallbackInbox) {
    return checkName('inbox', triggers.fallbackInbox, inboxes, ['triggers', 'fallbackInbox']);
  }

  return AUTOMATED_TRIGGERS.filter((trigger) => triggers[trigger]).map((trigger) => ({
    path: ['triggers', trigger],
    message: `The ${trigger} trigger needs a fallback inbox, where its runs wait for a person.`,
    suggestion: inboxes[0]
      ? `Add "fallbackInbox: ${inboxes[0]}".`
      : 'Give a team an inbox in the settings, and name it in "fallbackInbox".',
  }));
}

function checkTimes({ cron, timeZone }: Schedule): Finding[] {
  if (timeZone !== undefined && !zoneNamed(timeZone))
    return [{ path: ['timeZone'], ...noSuchZone(timeZone) }];

  const refusal = (why: string, suggestion = CRON_ADVICE): Finding[] => [
    { path: ['cron'], message: `"${cron}" ${why}.`, suggestion },
  ];
  const ambiguity = ambiguityOf(cron);
  if (ambiguity) return refusal(ambiguity.why, ambiguity.suggestion);

  try {
    // With a colon, the library would read it as a single date.
    if (cron.includes(':')) return refusal('is no cron expression');

    return nextDueTime({ cron, timeZone }, 0) === undefined ? refusal('is never due') : [];
  } catch {
    return refusal('is no cron expression');
  }
}

function checkSegment(
  segment: string | undefined,
  { collection }: Workflow,
  context: CheckContext,
): Finding[] {
  const segments = segmentsOf(context, collection);
  if (segment !== undefined) return checkName(`${collection} segment`, segment, segments, ['segment']);

  return [
    {
      path: [],
      message: 'This schedule does not say which records it is for.',
      suggestion: `Add "segment", naming a segment of ${collection}.`,
    },
  ];
}

function checkOptions(
  setting: true | Schedule | Watch,
  workflow: Workflow,
  context: CheckContext,
): Finding[] {
  if (setting === true)
    return [
      {
        path: [],
        message: 'This trigger needs its options.',
        suggestion: 'Give "runAs", with "cron" or "segment".',
      },
    ];

  const [required] = Object.entries(workflow.inputs ?? {}).find(([, field]) => mustBeGiven(field)) ?? [];
  const needsInput = {
    path: [],
    message: `This trigger gives no inputs, and the workflow requires "${required}".`,
    suggestion: 'Give that input a "default", or set "required: false".',
  };

  return [
    ...('cron' in setting ? checkTimes(setting) : []),
    ...(workflow.collection === ''
      ? refuseKeys(setting as Schedule, ['segment', 'oncePerRecord'], 'the workflow has no collection')
      : checkSegment(setting.segment, workflow, context)),
    ...(required === undefined ? [] : [needsInput]),
  ];
}

export function checkTriggerOptions(workflow: Workflow, context: CheckContext): Finding[] {
  return UNATTENDED_TRIGGERS.flatMap((type) => {
    const setting = workflow.triggers?.[type];
    const findings = setting ? checkOptions(setting, workflow, context) : [];

    return findings.map((finding) => ({ ...finding, path: ['triggers', type, ...finding.path] }));
  });
}
