import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { toSafeError } from '../errors.ts';
import { currentEntry } from '../machine/run.ts';
import { actingFor } from './acting.ts';
import type { Claim } from './claim.ts';
import { perform, resume } from './perform.ts';
import { persist } from './persist.ts';
import { type Decision, StepContext } from './step-context.ts';
import { decide } from './steps/decide.ts';

/** SQLite answers without leaving the event loop's turn, so a long run has to let sockets and timers in. */
const STEPS_PER_TURN = 20;
/** How often an automatic update is computed again while others keep changing its record. */
const MAX_RECOMPUTATIONS = 50;

/** Takes the run as far as it goes without a person. */
export async function advance(claim: Claim): Promise<void> {
  let recomputations = 0;

  for (let steps = 1; claim.open.run.state === 'loading'; steps++) {
    const { phase, stepIndex } = currentEntry(claim.open.run);
    const { intent } = claim.stepData;

    if (intent && phase === 'performing') await resume(claim, intent);
    else if (intent && phase === 'repeating') await perform(claim, intent);
    else if (recomputations < MAX_RECOMPUTATIONS) await takeStep(claim);
    else
      claim.apply({ type: 'failed', error: 'The record kept changing while this step tried to write it.' });

    recomputations = currentEntry(claim.open.run).stepIndex === stepIndex ? recomputations + 1 : 0;
    if (steps % STEPS_PER_TURN === 0) await yieldToOthers();
  }

  await claim.commit();
}

async function consider(claim: Claim): Promise<{ context: StepContext; decision: Decision }> {
  const { core, open } = claim;
  const context = new StepContext({ core, ...open, ...(await actingFor(core, open.run)) });

  return { context, decision: await decide(context) };
}

async function takeStep(claim: Claim): Promise<void> {
  const { core } = claim;
  const stopTimer = core.metrics.stepSeconds.startTimer();
  const considered = await persist(() => consider(claim)).catch((error: unknown) => {
    const { message, cause } = toSafeError(error);
    core.log.warn({ err: cause, runId: claim.open.run.id }, `A step failed: ${message}`);
    claim.apply({ type: 'failed', error: message });
  });
  if (!considered) return;

  const { context, decision } = considered;

  switch (decision.kind) {
    case 'done':
      claim.keep({ ...context.trace, ...decision.data });
      claim.apply({ type: 'completed', answer: decision.answer });
      // The model might answer otherwise a second time, so its decision is stored before anything builds on it.
      if (context.reasoning !== undefined && claim.open.run.state === 'loading') await claim.commit();
      break;
    case 'ask':
      claim.apply({ type: 'asked', reason: decision.reason });
      claim.keep({ ...context.trace, question: decision.question });
      break;
    case 'effect':
      claim.keep(context.trace);
      await perform(claim, decision.intent, context.situation);
  }

  stopTimer({ kind: context.step.type });
}
