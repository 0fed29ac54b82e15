import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { toSafeError } from '../errors.ts';
import { isRunning, stepOf } from '../machine/run.ts';
import { decideRenewal } from './basis/renewal.ts';
import { assertRequirement, RequirementUnmet } from './basis/requirement.ts';
import { type Course, Rewound } from './course.ts';
import type { Decision } from './decision.ts';
import { failStep } from './failure.ts';
import { retryDuringOutage } from './outages.ts';
import { perform, resume } from './perform.ts';
import { quorumOf } from './quorum.ts';
import { StepContext } from './step-context.ts';
import { decide } from './steps/decide.ts';

/** SQLite answers without leaving the event loop's turn, so a long run has to let sockets and timers in. */
const STEPS_PER_TURN = 20;
/** How often an automatic change is computed again while others keep changing its records. */
const MAX_RECOMPUTATIONS = 50;

/** The interpreter. It takes a run as far as it goes without a person, a time or an event, and commits it. */
export async function advance(course: Course): Promise<void> {
  for (;;) {
    try {
      await takeSteps(course);

      return await course.commit();
    } catch (error) {
      if (!(error instanceof Rewound)) throw error;
    }
  }
}

async function takeSteps(course: Course): Promise<void> {
  let recomputations = 0;

  for (let steps = 1; isRunning(course.open.run); steps++) {
    const { entry } = course;
    const { intent } = course.dataOf(entry);

    if (intent && entry.phase === 'performing') await resume(course, intent);
    else if (intent && entry.phase === 'repeating') await perform(course, intent);
    else if (recomputations < MAX_RECOMPUTATIONS) await takeStep(course);
    else failStep(course, 'The record kept changing while this step tried to write it.');

    recomputations = course.entry.stepIndex === entry.stepIndex ? recomputations + 1 : 0;
    if (steps % STEPS_PER_TURN === 0) await yieldToOthers();
  }
}

async function consider(course: Course): Promise<{ context: StepContext; decision: Decision }> {
  const { open, entry } = course;
  // A model is outside, and is sent record values before any commit has checked the user.
  const acting = await course.acting({ recheck: stepOf(open.plan, open.run, entry).ai === true });
  const context = new StepContext(course, acting);
  context.quorum = await quorumOf(context);
  const decision = await (entry.returnTo === undefined ? decide(context) : decideRenewal(context));

  // Nobody is asked to approve what would then be refused.
  if (decision.kind === 'ask' && decision.question.proposal) await assertRequirement(context, acting.records);

  return { context, decision };
}

async function takeStep(course: Course): Promise<void> {
  const { core, entry } = course;
  const stopTimer = core.metrics.stepSeconds.startTimer();
  const considered = await (course.isRehearsal
    ? consider(course)
    : retryDuringOutage(() => consider(course))
  ).catch((error: unknown) => fail(course, error));
  if (!considered) return;

  const { context, decision } = considered;

  switch (decision.kind) {
    case 'done':
      course.keep(entry, { ...context.trace, ...decision.data });
      course.apply(entry, decision.event ?? { type: 'completed' });
      // The model might answer otherwise a second time, so its decision is stored before anything builds on it.
      if (context.reasoning !== undefined && isRunning(course.open.run)) await course.commit();
      break;
    case 'ask': {
      const { question, shown, reason } = decision;
      const basis = question.proposal && context.basisOfProposal;
      course.apply(
        entry,
        { type: 'asked', reason, inbox: question.quorum?.inbox },
        { ...context.trace, question, shown, basis },
      );
      break;
    }
    case 'effect':
      course.keep(entry, { ...context.trace, basis: context.basisOfEffect });
      await perform(course, decision.intent);
  }

  if (!course.isRehearsal) stopTimer({ kind: context.step.type });
}

function fail(course: Course, error: unknown): undefined {
  const { message, cause, retryable } = toSafeError(error);
  // A rehearsal's caller can simply ask again.
  if (course.isRehearsal && retryable) throw error;
  if (!course.isRehearsal)
    course.core.log.warn({ err: cause, runId: course.open.run.id }, `A step failed: ${message}`);

  failStep(course, message, { isFinal: error instanceof RequirementUnmet });
}
