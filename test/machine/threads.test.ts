import fc from 'fast-check';
import { expect, test } from 'vitest';
import { accepts, canRevise } from '../../src/machine/accepts.ts';
import { currentEntry, cursorsOf, hasEnded, openersOf, RUNNABLE, stepOf } from '../../src/machine/run.ts';
import { begin, isWaiting, transition } from '../../src/machine/transition.ts';

const by = { userId: 1, via: { channel: 'web', client: null } };

const { block } = fc.letrec((tie) => ({
  block: fc.array(tie('part'), { minLength: 1, maxLength: 3 }),
  part: fc.oneof(
    { maxDepth: 3, depthIdentifier: 'part' },
    fc.record({ is: fc.constant('task'), escapes: fc.boolean(), goAhead: fc.boolean() }),
    fc.record({ is: fc.constant('fork'), branches: fc.array(tie('block'), { minLength: 1, maxLength: 3 }) }),
    fc.record({ is: fc.constantFrom('call', 'repeat'), body: tie('block') }),
  ),
}));

/** Nested blocks as a list of steps. A step that `escapes` leads to an `end` when declined or overdue. */
function planOf(root) {
  const steps = [];
  const children = new Map();
  let count = 0;

  function lay(parts, next) {
    return parts.reduceRight((following, part) => {
      const id = `s${count++}`;
      const step = {
        id,
        type: part.is === 'call' ? 'sub-workflow' : 'guideline',
        is: part.is,
        next: following,
        due: '1h',
      };

      if (part.escapes) Object.assign(step, { onDecline: 'quit', onOverdue: 'quit' });
      if (part.goAhead) step.automaticCompletion = false;
      if (part.branches) step.branches = part.branches.map((branch) => lay(branch, following));
      if (part.body) children.set(id, planOf(part.body));
      steps.unshift(step);

      return id;
    }, next);
  }
  lay(root, 'end');
  steps.push({ id: 'end', type: 'end' }, { id: 'quit', type: 'end' });

  return { workflowId: 'w', version: 1, workflow: { steps }, children };
}

/** What a runtime could decide for the entry. The first is the way onward. */
function decisionsFor(plan, progress, entry) {
  const { is, branches } = stepOf(plan, progress, entry);
  if (entry.phase === 'repeating') return [{ type: 'began-effect' }];
  if (entry.phase === 'performing') return [{ type: 'completed' }, { type: 'interrupted' }];
  if (is === 'fork') return [{ type: 'forked', branches }];
  if (is === 'repeat') return [{ type: (entry.item ?? 0) < 2 ? 'began-item' : 'completed' }];
  if (is !== 'task') return [{ type: 'completed' }];

  return [
    { type: 'completed' },
    { type: 'asked' },
    { type: 'asked' },
    { type: 'began-effect' },
    { type: 'failed', error: 'No' },
    ...['time', 'event', 'retry'].map((waitingFor) => ({ type: 'paused', waitingFor, until: 5000 })),
  ];
}

const ONWARD = ['answered', 'woke', 'marked-done', 'retried'];

function eventsFor(plan, progress, outsideTypes) {
  const current = currentEntry(progress);
  const outside = cursorsOf(progress).flatMap(({ stepIndex: at }) =>
    outsideTypes.filter((type) => accepts(progress, type, at)).map((type) => ({ type, at, by })),
  );
  const revisions = outsideTypes.includes('declined')
    ? progress.history.filter(({ stepIndex }) => canRevise(plan, progress, stepIndex)).slice(-1)
    : [];

  return [
    ...(RUNNABLE.includes(current.phase) ? decisionsFor(plan, progress, current) : []),
    ...outside,
    ...revisions.map(({ stepIndex }) => ({ type: 'revised', stepIndex })),
  ];
}

/** Plays random events in a random order of threads, then only the way onward, until the run has ended. */
function forEveryRun(outsideTypes, { each = () => {}, atEnd = () => {} }) {
  const seen = new Set();
  const property = fc.property(block, fc.array(fc.nat(), { minLength: 30, maxLength: 90 }), (root, picks) => {
    const plan = planOf(root);
    let progress = begin(plan, 0);

    for (let turn = 0; !hasEnded(progress); turn++) {
      const events = eventsFor(plan, progress, turn < picks.length ? outsideTypes : ONWARD);
      expect(events, 'a run that has not ended can always go on').not.toEqual([]);
      fc.pre(progress.history.length < 400);

      const event = events[(picks[turn] ?? 0) % events.length];
      const { progress: after, effects } = transition(plan, progress, event, 1000);
      each({ plan, before: progress, event, after, effects });
      seen.add(cursorsOf(progress).length > 2 ? `${event.type} among threads` : event.type);
      progress = after;
    }
    atEnd(plan, progress);
  });

  fc.assert(property, { seed: 20261227, numRuns: 120 });
  for (const type of outsideTypes) expect(seen).toContain(`${type} among threads`);
}

const ANY = [...ONWARD, 'declined', 'fell-due'];

test('each thread has one cursor, and a fork stays open exactly while one of its branches does', () => {
  forEveryRun(ANY, {
    each({ after }) {
      if (after.state === 'aborted') return;

      const cursors = cursorsOf(after);
      const forks = cursors.filter(({ phase }) => phase === 'forked').map(({ stepIndex }) => stepIndex);

      expect(new Set(cursors.map(({ thread }) => thread)).size).toBe(cursors.length);
      expect(new Set(cursors.flatMap(({ fork }) => fork ?? []))).toEqual(new Set(forks));
      expect(cursors.length === 0).toBe(after.state === 'finished');
    },
  });
});

test('in whatever order its threads go on, a run takes each step once and joins after all of its branches', () => {
  const stepsTaken = (plan) =>
    plan.workflow.steps
      .filter(({ is }) => is)
      .reduce((sum, { id, is }) => {
        const inner = plan.children.has(id) ? stepsTaken(plan.children.get(id)) : 0;

        return sum + (is === 'task' ? 1 : inner * (is === 'repeat' ? 2 : 1));
      }, 0);

  forEveryRun(ONWARD, {
    each({ before, after }) {
      for (const entry of after.history.slice(before.history.length)) {
        const waitingBranches = cursorsOf(after).filter(
          ({ fork }) => fork < entry.stepIndex && after.history[fork].thread === entry.thread,
        );
        expect(waitingBranches).toEqual([]);
      }
    },
    atEnd(plan, progress) {
      const tasks = progress.history.filter(
        (entry) => entry.done && stepOf(plan, progress, entry).is === 'task',
      );

      expect(currentEntry(progress).stepName).toBe('end');
      expect(tasks).toHaveLength(stepsTaken(plan));
    },
  });
});

test('every wait is announced once, and a run is parked only when no thread can go on', () => {
  forEveryRun(ANY, {
    each({ before, after, effects }) {
      if (hasEnded(after)) return;

      const cursors = cursorsOf(after);
      const begun = cursors.filter(
        (entry) => isWaiting(entry) && before.history[entry.stepIndex]?.phase !== entry.phase,
      );
      const isHeldUp = cursors.some(({ phase }) => phase === 'unknown');
      const canGoOn = cursors.some(({ phase }) =>
        (isHeldUp ? ['performing', 'repeating'] : RUNNABLE).includes(phase),
      );

      expect(effects.filter(({ type }) => type === 'park').map(({ stepIndex }) => stepIndex)).toEqual(
        begun.map(({ stepIndex }) => stepIndex),
      );
      expect(after.state === 'parked').toBe(!canGoOn);
      expect(effects.some(({ type }) => type === 'enqueue')).toBe(before.state === 'parked' && canGoOn);
    },
  });
});

test('an end withdraws the other branches of its own workflow, and of no other', () => {
  let withdrawals = 0;

  forEveryRun(ANY, {
    each({ plan, before, event, after }) {
      const ending = currentEntry(before);
      if (event.type !== 'completed' || stepOf(plan, before, ending).type !== 'end') return;

      for (const other of cursorsOf(before).filter((entry) => entry !== ending)) {
        const frames = [undefined, ...openersOf(before, other).map(({ stepIndex }) => stepIndex)];
        const now = after.history[other.stepIndex];

        expect(now.cancelled === true).toBe(frames.includes(ending.frame));
        if (!now.cancelled) continue;

        withdrawals += 1;
        expect(ANY.filter((type) => accepts(after, type, other.stepIndex))).toEqual([]);
      }
    },
  });
  expect(withdrawals).toBeGreaterThan(20);
});

test('no thread disturbs an effect in flight, and no run finishes past an unknown outcome', () => {
  forEveryRun(ANY, {
    each({ before, after }) {
      const phases = cursorsOf(before).map(({ phase }) => phase);
      const events = cursorsOf(before).flatMap(({ stepIndex }) =>
        ANY.filter((type) => accepts(before, type, stepIndex)),
      );

      if (phases.includes('performing')) expect(events).toEqual([]);
      if (phases.includes('unknown')) expect(after.state).not.toBe('finished');
      expect(phases.filter((phase) => phase === 'performing').length).toBeLessThan(2);
    },
  });
});
