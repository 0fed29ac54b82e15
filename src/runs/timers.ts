import { own } from '../access/grants.ts';
import type { Settings } from '../config/settings.ts';
import type { Step } from '../definition/workflow.ts';
import {
  afterWorking,
  type Calendar,
  calendarSchema,
  workedBetween,
  workingMs,
} from '../definition/working-time.ts';
import { type Entry, isIn, stepOf } from '../machine/run.ts';
import type { OpenRun } from './open-run.ts';

/** For a run that is still on its way when its calendar is taken out of the settings. */
const OFFICE_HOURS = calendarSchema.parse({});

/** When something is next due for a waiting entry. */
export interface Timers {
  dueAt?: number;
  escalateAt?: number;
  remindAt?: number;
}

function calendarOf({ calendars, timeZone }: Settings, { calendar }: Step): Calendar | undefined {
  return calendar === undefined ? undefined : { timeZone, ...(own(calendars, calendar) ?? OFFICE_HOURS) };
}

/** When a duration of the step's is over, by its calendar. */
export function endOf(settings: Settings, step: Step, start: number, duration: string): number {
  const calendar = calendarOf(settings, step);

  return afterWorking(calendar, start, workingMs(calendar, duration));
}

/** Reminders keep their rhythm, and those that were missed are not made up for. */
function nextReminder(settings: Settings, step: Step, every: string, since: number, now: number): number {
  const calendar = calendarOf(settings, step);
  const interval = workingMs(calendar, every);

  return afterWorking(calendar, now, interval - (workedBetween(calendar, since, now) % interval));
}

/** A rule's approvers are those that the settings name, and no workflow adds to them. */
export function mayEscalate({ data }: OpenRun, entry: Entry): boolean {
  return entry.phase === 'go-ahead' || data.steps[entry.stepIndex]?.question?.rule === undefined;
}

/** For an entry that has waited `since` then. */
export function timersOf(
  settings: Settings,
  open: OpenRun,
  entry: Entry,
  since: number,
  now = since,
): Timers {
  const step = stepOf(open.plan, open.run, entry);
  const { due, escalate, remind } = step;
  const isAsking = isIn(['asking', 'go-ahead'], entry);
  const isToEscalate = isAsking && escalate && !entry.context.escalatedTo && mayEscalate(open, entry);

  return {
    dueAt:
      due && (isAsking || entry.context.waitingFor === 'event')
        ? endOf(settings, step, since, due)
        : undefined,
    escalateAt: isToEscalate ? endOf(settings, step, since, escalate.after) : undefined,
    remindAt: isAsking && remind ? nextReminder(settings, step, remind, since, now) : undefined,
  };
}

/** When a task's people are next to be reminded, or added to. */
export function nextNudgeOf({ escalateAt = Infinity, remindAt = Infinity }: Timers): number | null {
  const next = Math.min(escalateAt, remindAt);

  return next === Infinity ? null : next;
}
