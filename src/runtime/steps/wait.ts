import { parseDate } from '../../definition/date.ts';
import type { StepOf } from '../../definition/workflow.ts';
import { CountersignError } from '../../errors.ts';
import { eventDigest } from '../../runs/events.ts';
import { endOf } from '../../runs/timers.ts';
import { formerVisitOf } from '../basis/visits.ts';
import type { Decision } from '../decision.ts';
import type { StepContext } from '../step-context.ts';
import type { Runner } from './runner.ts';

type Wait = StepOf<'wait'>;

export const wait: Runner<Wait> = {
  decide: (context, step) =>
    step.event === undefined ? awaitTime(context, step) : awaitEvent(context, step.event, step),
};

async function awaitTime(context: StepContext, step: Wait): Promise<Decision> {
  const now = context.core.now();
  const former = formerVisitOf(context);
  // A pause that another version began is as long as this one says.
  const isRetimed = former?.version !== undefined && !former.done;
  const until =
    context.stored.until ??
    (former && !isRetimed ? context.dataOf(former).until : undefined) ??
    (await endOfPause(context, step, isRetimed ? former.enteredAt : now));

  return until <= now
    ? { kind: 'done', data: { until, result: { values: {} } } }
    : { kind: 'done', data: { until }, event: { type: 'paused', waitingFor: 'time', until } };
}

async function endOfPause(context: StepContext, step: Wait, start: number): Promise<number> {
  if (step.for !== undefined) return endOf(context.core.settings, step, start, step.for);

  const until = await context.render(step.until ?? null);
  const date = typeof until === 'string' ? parseDate(until) : undefined;
  if (date) return date.getTime();

  throw new CountersignError('unprocessable', 'What this step is to wait "until" is empty, or is no date.');
}

async function awaitEvent(context: StepContext, name: string, step: Wait): Promise<Decision> {
  const { core, outside, stored } = context;
  const awaits = stored.awaits ?? eventDigest(name, await keyOf(context, step));
  const event = await outside.findEvent(awaits);
  if (event) return { kind: 'done', data: { eventId: event.id, result: { values: { data: event.data } } } };

  // One that arrives before this wait is committed finds no wait to wake, so it is looked for once more.
  return {
    kind: 'done',
    data: { awaits },
    event: { type: 'paused', waitingFor: 'event', until: core.now() },
  };
}

async function keyOf(context: StepContext, step: Wait): Promise<string> {
  const key = await context.render(step.key ?? '');
  if (typeof key === 'string' || typeof key === 'number') return String(key);

  throw new CountersignError('unprocessable', "The event's key is empty, or is neither text nor a number.");
}
