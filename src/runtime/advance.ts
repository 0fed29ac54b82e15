import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { FinalRefusal } from '../effects/outcome.ts';
import { toSafeError } from '../errors.ts';
import { isRunning, stepOf } from '../machine/run.ts';
import { decideRenewal } from './basis/renewal.ts';
import { assertRequirement } from './basis/requirement.ts';
import type { Asking, Decision } from './decision.ts';
import { type Execution, Rewound } from './execution.ts';
import { failStep } from './failure.ts';
import { perform, resume } from './perform.ts';
import { quorumOf } from './quorum.ts';
import { StepContext } from './step-context.ts';
import { decide } from './steps/decide.ts';

/** SQLite answers without leaving the event loop's turn, so a long run has to let sockets and timers in. */
const STEPS_PER_TURN = 20;
/** How often an automatic change is computed again while others keep changing its records. */
const MAX_RECOMPUTATIONS = 50;

/** The interpreter. It takes a run as far as it goes without a person, a time or an event, and commits it. */
export async function advance(execution: Execution): Promise<void> {
  for (;;) {
    try {
      await takeSteps(execution);

      return await execution.commit();
    } catch (error) {
      if (!(error instanceof Rewound)) throw error;
    }
  }
}

async function takeSteps(execution: Execution): Promise<void> {
  let recomputations = 0;

  for (let steps = 1; isRunning(execution.open.run); steps++) {
    const { entry } = execution;
    const { intent } = execution.dataOf(entry);

    if (intent && entry.phase === 'performing') await resume(execution, intent);
    else if (intent && entry.phase === 'repeating') await perform(execution, intent);
    else if (recomputations < MAX_RECOMPUTATIONS) await takeStep(execution);
    else failStep(execution, 'The record kept changing while this step tried to write it.');

    recomputations = execution.entry.stepIndex === entry.stepIndex ? recomputations + 1 : 0;
    if (steps % STEPS_PER_TURN === 0) await yieldToOthers();
  }
}

async function takeStep(execution: Execution): Promise<void> {
  const { core, entry } = execution;
  const stopTimer = core.metrics.stepSeconds.startTimer();
  const considered = await readOrFail(execution, () => consider(execution));
  if (!considered) return;

  const { context, decision } = considered;

  switch (decision.kind) {
    case 'done':
      execution.keep(entry, { ...context.trace, ...decision.data });
      execution.apply(entry, decision.event ?? { type: 'completed' });
      // The model might answer otherwise a second time, so its decision is stored before anything builds on it.
      if (context.reasoning !== undefined && isRunning(execution.open.run)) await execution.commit();
      break;
    case 'ask':
      await ask(execution, context, async () => decision);
      break;
    case 'effect':
      execution.keep(entry, { ...context.trace, basis: context.basisOfEffect });
      if ((await perform(execution, decision.intent)) === 'unapproved')
        await ask(execution, context, () => context.askToApprove(decision.intent));
  }

  stopTimer({ kind: context.step.type });
}

async function consider(execution: Execution): Promise<{ context: StepContext; decision: Decision }> {
  const { open, entry } = execution;
  // A model is outside, and is sent record values before any commit has checked the user.
  const acting = await execution.acting({ recheck: stepOf(open.plan, open.run, entry).ai === true });
  const context = new StepContext(execution, acting);
  context.quorum = await quorumOf(context);

  return {
    context,
    decision: await (entry.returnTo === undefined ? decide(context) : decideRenewal(context)),
  };
}

async function ask(
  execution: Execution,
  context: StepContext,
  compose: () => Promise<Asking>,
): Promise<void> {
  const asking = await readOrFail(execution, async () => {
    const composed = await compose();
    // Nobody is asked to approve what would then be refused.
    if (composed.question.proposal) await assertRequirement(context, context.records);

    return composed;
  });
  if (!asking) return;

  const { question, shown, reason } = asking;
  const basis = question.proposal && context.basisOfProposal;

  execution.apply(
    execution.entry,
    { type: 'asked', reason, inbox: question.quorum?.inbox },
    { ...context.trace, question, shown, basis },
  );
}

/** Nothing, if the work threw, and the step has failed for that. */
async function readOrFail<Result>(
  execution: Execution,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await execution.read(work);
  } catch (error) {
    const cause = toSafeError(error);
    execution.report(cause);
    failStep(execution, cause.message, { cause, isFinal: error instanceof FinalRefusal });

    return undefined;
  }
}
