import type { Step } from '../definition/workflow.ts';
import { CountersignError } from '../errors.ts';
import { canRevise } from './accepts.ts';
import type { Answerer, RunEvent } from './event.ts';
import { amend, fail, overrunOf, withdraw } from './history.ts';
import {
  askAgain,
  complete,
  fork,
  goBackTo,
  goOn,
  goTo,
  openSubWorkflow,
  renew,
  replayFrom,
} from './moves.ts';
import {
  cursorsOf,
  type Entry,
  type EntryContext,
  entryAt,
  type Plan,
  type Progress,
  stepOf,
} from './run.ts';

const OUTCOME_UNKNOWN =
  'Outcome unknown: this step was interrupted, and its change may or may not have happened. ' +
  'A person must check, then mark it done, retry it or abort the run.';

const REQUEST_INTERRUPTED =
  'Outcome unknown: it was interrupted, and may or may not have happened. Look before asking for it again.';

/** What one event does to the entry that it is for. */
export function apply(plan: Plan, progress: Progress, entry: Entry, event: RunEvent, now: number): Progress {
  const at = entry.stepIndex;
  const step = stepOf(plan, progress, entry);
  const noting = (context: EntryContext): Progress => amend(progress, at, {}, context);

  switch (event.type) {
    case 'completed':
      return complete(plan, noting({ option: event.answer }), at, now);
    case 'asked':
      return ask(progress, entry, step, event, now);
    case 'paused':
      return amend(
        progress,
        at,
        { phase: 'paused' },
        { waitingFor: event.waitingFor, isInDoubt: event.isInDoubt },
      );
    case 'woke':
      return resume(progress, entry, entry.context.waitingFor === 'retry' ? countRetry(entry) : {});
    case 'forked':
      return fork(plan, progress, at, event.branches, now);
    case 'began-item':
      return openSubWorkflow(plan, amend(progress, at, { item: entry.item ?? 0 }), at, now);
    case 'began-effect':
      return amend(progress, at, { phase: 'performing' });
    case 'answer-carried':
      return carryAnswer(progress, entry, entryAt(progress, event.from), now);
    case 'went-stale':
      return event.askAgain
        ? askAgain(progress, entry, now, {}, true)
        : amend(progress, at, { phase: undecided(entry) });
    case 'outdated-answer':
      return renew(progress, entry, entryAt(progress, event.stepIndex), now);
    case 'went-back':
      return replayFrom(progress, entryAt(progress, event.stepIndex), event.isAfresh === true, now);
    case 'repeat-chosen':
      return askAgain(progress, entry, now, { repeats: event.stepIndex, approvedSince: event.stepIndex });
    case 'failed':
      return event.leadsTo === undefined
        ? fail(progress, at, event.error)
        : goTo(plan, noting({ error: event.error, isUnmet: event.isUnmet }), at, event.leadsTo, now);
    case 'interrupted': {
      const { detail } = event;
      const error = plan.request
        ? (detail ?? REQUEST_INTERRUPTED)
        : [OUTCOME_UNKNOWN, detail].join(' ').trim();

      return amend(progress, at, { phase: 'unknown' }, { error, reason: 'outcome-unknown' });
    }
    case 'answered':
      return entry.phase === 'go-ahead'
        ? goOn(plan, noting(signedBy(event.by, now)), at, now)
        : amend(progress, at, { phase: 'answered' }, signedBy(event.by, now));
    case 'declined': {
      const declined = noting({ ...signedBy(event.by, now), declined: true });

      return turnAside(plan, declined, entry, step.onDecline, now) ?? abortAt(declined, at);
    }
    case 'fell-due': {
      const overdue = noting({ overdue: true });

      return turnAside(plan, overdue, entry, step.onOverdue, now) ?? overdue;
    }
    case 'escalated':
      return noting({ escalatedTo: { inbox: step.escalate?.inbox } });
    case 'retried':
      return retry(progress, entry, event.askAgain, now);
    case 'marked-done':
      return complete(plan, noting({ ...signedBy(event.by, now), error: undefined }), at, now);
    case 'revised':
      return revise(plan, progress, event.stepIndex, now);
    case 'aborted':
      return { ...progress, state: 'aborted' };
  }
}

/** An entry holds one answer, so a further question of its step takes a new one. */
function unanswered(progress: Progress, entry: Entry, now: number): [Progress, Entry] {
  if (entry.context.completedBy === undefined) return [progress, entry];

  const fresh = askAgain(progress, entry, now);

  return [fresh, entryAt(fresh, progress.history.length)];
}

function carryAnswer(progress: Progress, entry: Entry, from: Entry, now: number): Progress {
  const { completedBy, answeredVia, answeredAt, askedInbox, escalates } = from.context;
  const [fresh, asking] = unanswered(progress, entry, now);
  if (asking.phase === 'failed') return fresh;

  return amend(
    fresh,
    asking.stepIndex,
    { phase: 'answered' },
    { completedBy, answeredVia, answeredAt, askedInbox, escalates },
  );
}

function ask(
  progress: Progress,
  entry: Entry,
  step: Step,
  { reason, inbox }: { reason?: string; inbox?: string },
  now: number,
): Progress {
  const [fresh, asking] = unanswered(progress, entry, now);
  if (asking.phase === 'failed') return fresh;

  const context: EntryContext = {
    reason: reason ?? asking.context.reason,
    escalates: step.type === 'escalation' || undefined,
    askedInbox: inbox,
    escalatedTo: step.escalate && earlierEscalationOf(fresh, asking),
  };

  return amend(fresh, asking.stepIndex, { phase: 'asking' }, context);
}

/** A question that is put again stays open to those to whom it had been escalated. */
function earlierEscalationOf(progress: Progress, entry: Entry): EntryContext['escalatedTo'] {
  const visitOf = ({ renews, stepIndex }: Entry): number => entryAt(progress, renews ?? stepIndex).occurrence;

  return progress.history.findLast((each) => each.context.escalatedTo && visitOf(each) === visitOf(entry))
    ?.context.escalatedTo;
}

function revise(plan: Plan, progress: Progress, stepIndex: number, now: number): Progress {
  if (!canRevise(plan, progress, stepIndex)) {
    throw new CountersignError('conflict', 'Only a completed step that still stands can be revised.');
  }

  const target = entryAt(progress, stepIndex);
  const rewound = goBackTo(
    progress,
    target,
    { originalStepIndex: target.originalStepIndex ?? stepIndex },
    now,
  );

  return amend(rewound, stepIndex, { phase: 'closed', revised: true });
}

function countRetry({ context }: Entry): EntryContext {
  return { retries: (context.retries ?? 0) + 1 };
}

function undecided({ context }: Entry): Entry['phase'] {
  return context.completedBy === undefined ? 'ready' : 'answered';
}

function resume(progress: Progress, entry: Entry, context: EntryContext): Progress {
  const phase = entry.context.isInDoubt ? 'repeating' : undecided(entry);

  return amend(
    progress,
    entry.stepIndex,
    { phase },
    { ...context, waitingFor: undefined, isInDoubt: undefined },
  );
}

function retry(progress: Progress, entry: Entry, needsNewAnswer: boolean, now: number): Progress {
  const cleared = { error: undefined, reason: undefined, ...countRetry(entry) };

  if (overrunOf(entry) !== undefined) return progress;
  // The first try may have happened, and so has spent its approvals.
  if (needsNewAnswer)
    return askAgain(
      progress,
      entry,
      now,
      entry.phase === 'unknown' ? { approvedSince: entry.stepIndex } : {},
    );
  if (entry.phase === 'unknown') return amend(progress, entry.stepIndex, { phase: 'repeating' }, cleared);

  return resume(progress, entry, cleared);
}

/** Nothing, if the step names no way out. Nor is there one from a question renewed on behalf of another place. */
function turnAside(
  plan: Plan,
  progress: Progress,
  entry: Entry,
  stepName: string | undefined,
  now: number,
): Progress | undefined {
  const origin = entryAt(progress, entry.returnTo ?? entry.stepIndex);
  const isAtHome =
    entry.returnTo === undefined || (origin.frame === entry.frame && origin.thread === undefined);

  return stepName !== undefined && isAtHome
    ? goTo(plan, progress, entry.stepIndex, stepName, now)
    : undefined;
}

/** The other threads are withdrawn, so that the run stands at the step that ended it. */
function abortAt(progress: Progress, at: number): Progress {
  const others = cursorsOf(progress).filter(({ stepIndex }) => stepIndex !== at);

  return { ...withdraw(progress, others), state: 'aborted' };
}

function signedBy({ userId, via }: Answerer, now: number): EntryContext {
  return { completedBy: userId, answeredVia: via, answeredAt: now, reason: undefined };
}
