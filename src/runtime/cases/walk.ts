import type { Actor } from '../../access/actor.ts';
import type { Writer } from '../../data/records.ts';
import { dueMs } from '../../definition/graph.ts';
import type { Line, Person } from '../../definition/test-case.ts';
import { toSafeError } from '../../errors.ts';
import type { Consequence } from '../../machine/event.ts';
import { cursorsOf, type Entry, entryAt, hasEnded, isIn } from '../../machine/run.ts';
import { takeReply } from '../../runs/answer.ts';
import { questionOf } from '../../runs/open-run.ts';
import { taskOf } from '../../runs/permissions.ts';
import { type Timers, timersOf } from '../../runs/timers.ts';
import type { User } from '../../store/users.ts';
import { refuseIf, whyNotAnswerTask } from '../../tasks/task.ts';
import { advance } from '../advance.ts';
import type { Rehearsal } from '../rehearsal.ts';
import { OUTSIDE_CALL } from '../rehearsal.ts';
import type { Clock } from './clock.ts';
import { give } from './given.ts';
import type { Cue, Script } from './script.ts';
import type { ScriptedOutside } from './stand-ins.ts';

type Parking = Extract<Consequence, { type: 'park' }>;

export interface Walk {
  rehearsal: Rehearsal;
  script: Script;
  outside: ScriptedOutside;
  clock: Clock;
  rows: Writer;
  /** Whoever gives the next answer: each is somebody else. */
  somebody(person?: Person): User;
}

/** When a waiting entry's pause ends, when it is escalated, and when it falls due. */
export function timesOf({ open, core }: Rehearsal, entry: Entry): Timers & Pick<Parking, 'until'> {
  const parking = open.consequences?.findLast(
    (each): each is Parking => each.type === 'park' && each.stepIndex === entry.stepIndex,
  );
  const { waitingFor, overdue } = entry.context;
  const { dueAt, escalateAt } = parking ? timersOf(core.settings, open, entry, parking.since) : {};

  return {
    until: waitingFor === 'event' ? undefined : parking?.until,
    dueAt: overdue ? undefined : dueAt,
    escalateAt,
  };
}

export function waitingIn({ open: { run } }: Rehearsal): Entry[] {
  return hasEnded(run) ? [] : cursorsOf(run).filter((entry) => isIn(['asking', 'go-ahead', 'paused'], entry));
}

/** Ends the pauses and fires the deadlines up to that time, in their order. */
async function passTime({ rehearsal, clock, script }: Walk, end: number): Promise<void> {
  while (script.failures.length === 0) {
    const timers = waitingIn(rehearsal).flatMap((entry) => {
      const { until, dueAt, escalateAt } = timesOf(rehearsal, entry);

      return [
        { entry, at: until ?? Infinity, type: 'woke' as const },
        { entry, at: dueAt ?? Infinity, type: 'fell-due' as const },
        { entry, at: escalateAt ?? Infinity, type: 'escalated' as const },
      ];
    });
    const [first] = timers.filter(({ at }) => at <= end).sort((one, other) => one.at - other.at);
    if (!first) break;

    clock.moveTo(first.at);
    rehearsal.apply(first.entry, { type: first.type });
    await advance(rehearsal);
  }
  clock.moveTo(end);
}

async function replyOnce({ rehearsal, somebody }: Walk, stepIndex: number, line: Line): Promise<void> {
  const { core, open } = rehearsal;
  const user = somebody(line.as);
  const actor: Actor = { user, credential: 'none', tokenId: null, scopes: [], client: null, channel: 'web' };
  const task = taskOf(open, entryAt(open.run, stepIndex));
  // Whoever is given no team is taken to be in one that is asked.
  const address = line.as?.team === undefined ? undefined : task.address;
  if (line.as) refuseIf(await whyNotAnswerTask(core, user, { ...task, address }));

  const { answer, values, confirm = true } = line;
  rehearsal.open = (
    await takeReply(core, actor, open, { stepIndex, answer, values, confirm }, { takesSamples: true })
  ).moved;
  if (rehearsal.open.run.actingUserId === user.id) rehearsal.user = user;
}

/** A line is one vote. The last line of its step gives all that are missing. */
async function reply(walking: Walk, entry: Entry, cue: Cue): Promise<void> {
  const { rehearsal, script } = walking;
  const { line } = cue;
  const { quorum, kind } = questionOf(rehearsal.open, entry) ?? {};
  const needed = quorum?.count ?? Number(kind === 'approval');
  if ((line.approvers ?? needed) !== needed)
    return script.fail(cue, {
      message: 'It needs another number of approvers.',
      expected: line.approvers,
      got: needed,
    });

  const isStillOpen = (): boolean =>
    waitingIn(rehearsal).some(
      ({ stepIndex, phase }) => stepIndex === entry.stepIndex && phase === entry.phase,
    );

  do await replyOnce(walking, entry.stepIndex, line);
  while (isStillOpen() && !script.next(line.step, 'reply'));
}

function takes({ rehearsal }: Walk, entry: Entry, { part, line }: Cue): boolean {
  if (entry.stepName !== line.step || entry.context.reason === OUTSIDE_CALL) return false;
  if (part === 'reply') return questionOf(rehearsal.open, entry) !== undefined;

  return part !== 'outcome' || (entry.context.waitingFor === 'event' && line.returns !== undefined);
}

async function play(walking: Walk, entry: Entry, cue: Cue): Promise<void> {
  const { rehearsal, script, outside, clock } = walking;
  const { after = '', returns = null } = cue.line;
  script.use(cue);

  if (cue.part === 'rows') return give(walking.rows, cue.line.given);
  if (cue.part === 'time') return passTime(walking, clock.now() + dueMs(after));
  if (cue.part === 'reply') return reply(walking, entry, cue);
  if (cue.line.sends) return script.fail(cue, { message: 'It waits for an event, and sends nothing.' });

  outside.deliver(entry, returns);
  rehearsal.apply(entry, { type: 'woke' });
}

/** Takes the rehearsal as far as its script goes. The pause before a retry passes by itself. */
export async function walk(walking: Walk): Promise<void> {
  const { rehearsal, script } = walking;

  for (await advance(rehearsal); script.failures.length === 0; await advance(rehearsal)) {
    const waiting = waitingIn(rehearsal);
    const retrying = waiting.find(({ context }) => context.waitingFor === 'retry');
    const cue = script.left.find((each) => waiting.some((entry) => takes(walking, entry, each)));
    const entry = cue && waiting.find((each) => takes(walking, each, cue));

    if (retrying) await passTime(walking, timesOf(rehearsal, retrying).until ?? 0);
    else if (!cue || !entry) return;
    else {
      await play(walking, entry, cue).catch((error: unknown) => {
        const { retryable, message } = toSafeError(error);
        if (retryable) throw error;

        script.fail(cue, { message });
      });
    }
  }
}
