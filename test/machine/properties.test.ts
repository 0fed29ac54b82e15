import fc from 'fast-check';
import { expect, test } from 'vitest';
import { accepts, canRevise } from '../../src/machine/accepts.ts';
import { PHASES_BY_EVENT } from '../../src/machine/event.ts';
import { MAX_STEPS_PER_RUN } from '../../src/machine/history.ts';
import { currentEntry, hasEnded, statusOf, stepOf } from '../../src/machine/run.ts';
import { begin, transition } from '../../src/machine/transition.ts';

const KINDS = ['get-data', 'update-data', 'guideline', 'condition', 'escalation', 'sub-workflow', 'end'];
// threads.test.ts plays the others, which fork, pause or go back.
const OF_THREADS = ['forked', 'began-item', 'paused', 'woke', 'outdated-answer', 'went-back'];
const TYPES = Object.keys(PHASES_BY_EVENT).filter((type) => !OF_THREADS.includes(type));
const by = { userId: 1, via: { channel: 'web', client: null } };
const index = fc.nat(7);
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });

const rawStep = fc.record({
  type: fc.constantFrom(...KINDS),
  next: maybe(index),
  other: index,
  onDecline: maybe(index),
  onOverdue: maybe(index),
  automaticCompletion: fc.boolean(),
});

function planFrom([raw, ...deeper]) {
  const child = deeper.length > 0 ? planFrom(deeper) : undefined;
  const id = (position) => (position === undefined ? undefined : `s${position % (raw.length + 1)}`);
  const steps = raw.map((step, position) => ({
    ...step,
    id: id(position),
    type: step.type === 'sub-workflow' && !child ? 'guideline' : step.type,
    next: id(step.next),
    onDecline: id(step.onDecline),
    onOverdue: id(step.onOverdue),
    due: '1h',
    options: [{ answer: 'A' }, { answer: 'B', next: id(step.other) }],
  }));
  steps.push({ id: id(raw.length), type: 'end' });

  return {
    workflowId: 'w',
    version: deeper.length,
    workflow: { steps },
    children: new Map(steps.map((step) => [step.id, child])),
  };
}

const plans = fc
  .array(fc.array(rawStep, { minLength: 1, maxLength: 7 }), { minLength: 1, maxLength: 3 })
  .map(planFrom);
const choices = fc.array(fc.record({ pick: fc.nat(), flag: fc.boolean(), stepIndex: fc.nat(12) }), {
  minLength: 20,
  maxLength: 80,
});

/** Plays events that the run accepts, and shows each transition to `check`. */
function forEveryTransition(check) {
  const property = fc.property(plans, choices, (plan, picks) => {
    let progress = begin(plan, 0);

    for (const { pick, flag, stepIndex } of picks) {
      const possible = TYPES.filter(
        (type) => accepts(progress, type) && (type !== 'revised' || canRevise(plan, progress, stepIndex)),
      );
      const likely = pick % 10 === 0 ? possible : possible.filter((type) => type !== 'aborted');
      if (likely.length === 0) break;

      const event = {
        type: likely[pick % likely.length],
        by,
        askAgain: flag,
        answer: flag ? 'A' : 'B',
        error: 'No',
        stepIndex,
        from: stepIndex % progress.history.length,
      };
      const snapshot = structuredClone(progress);
      const { progress: after, effects } = transition(plan, progress, event, 1000);

      expect(progress).toEqual(snapshot);
      check({ plan, before: progress, event, after, effects });
      progress = after;
    }
  });

  fc.assert(property, { seed: 20261225, numRuns: 150 });
}

test('history only grows, in order, and all but its last entry are closed', () => {
  forEveryTransition(({ before, after, event }) => {
    expect(after.history.map(({ stepIndex }) => stepIndex)).toEqual([...after.history.keys()]);
    expect(after.history.length).toBeGreaterThanOrEqual(before.history.length);
    expect(after.history.slice(0, -1).every(({ phase }) => phase === 'closed')).toBe(true);
    if (event.type !== 'revised')
      expect(after.history.slice(0, before.history.length - 1)).toEqual(before.history.slice(0, -1));
  });
});

test('an end entry is never done, and only the outermost one finishes the run', () => {
  forEveryTransition(({ plan, after }) => {
    const ends = after.history.filter((entry) => stepOf(plan, after, entry).type === 'end');
    const wasReachedByRuntime = ({ context }) => !context.declined && !context.overdue;

    expect(ends.filter(wasReachedByRuntime).some(({ done }) => done)).toBe(false);
    if (after.state === 'finished')
      expect([ends.at(-1), ends.at(-1).frame]).toEqual([currentEntry(after), undefined]);
  });
});

test('a run is never stranded: it is enqueued when it leaves a person, and parked when it needs one', () => {
  forEveryTransition(({ before, after, effects }) => {
    const count = (type) => effects.filter((effect) => effect.type === type).length;

    expect(count('enqueue')).toBe(before.state === 'parked' && after.state === 'queued' ? 1 : 0);
    if (before.state !== 'parked') expect(count('park')).toBe(after.state === 'parked' ? 1 : 0);
    if (after.state === 'parked') expect(accepts(after, 'answered') || accepts(after, 'retried')).toBe(true);
    if (after.state === 'queued')
      expect(accepts(after, 'completed') || accepts(after, 'began-effect')).toBe(true);
  });
});

test('a decline or a deadline never takes the path of an approval', () => {
  forEveryTransition(({ plan, before, after, event }) => {
    if (event.type !== 'declined' && event.type !== 'fell-due') return;

    const step = stepOf(plan, before, currentEntry(before));
    const target = event.type === 'declined' ? step.onDecline : step.onOverdue;
    const added = after.history.slice(before.history.length).map(({ stepName }) => stepName);

    expect(added).toEqual(target === undefined ? [] : [target]);
    if (target === undefined) expect(after.state).toBe(event.type === 'declined' ? 'aborted' : 'parked');
  });
});

test('an effect in flight cannot be aborted, and an ended run refuses every event', () => {
  forEveryTransition(({ plan, after }) => {
    if (currentEntry(after).phase === 'performing') expect(accepts(after, 'aborted')).toBe(false);
    if (!hasEnded(after)) return;

    for (const type of TYPES) expect(() => transition(plan, after, { type, by }, 0)).toThrow(/no longer/);
  });
});

test('a loop stops at the stated number of steps, and a retry does not restart it', () => {
  const plan = planFrom([[{ type: 'get-data', next: 0 }]]);
  let progress = begin(plan, 0);
  while (progress.state === 'queued') ({ progress } = transition(plan, progress, { type: 'completed' }, 0));

  expect(progress.history).toHaveLength(MAX_STEPS_PER_RUN + 1);
  expect(currentEntry(progress).context.error).toContain('1,000 steps');
  expect(statusOf(transition(plan, progress, { type: 'retried', askAgain: false }, 0).progress)).toBe(
    'failed',
  );
});
