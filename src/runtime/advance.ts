import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { hasEffect } from '../definition/graph.ts';
import { IDENTITY } from '../machine/identity.ts';
import type { Intent } from '../machine/intent.ts';
import { distinct, type Reading } from '../machine/readings.ts';
import { isRunning, stepOf } from '../machine/run.ts';
import { ask } from './ask.ts';
import { nextReturn, reconcile } from './basis/enough.ts';
import { momentBeforeEffectsAhead } from './basis/moved.ts';
import { outcomeOf } from './basis/rederive.ts';
import { decideRenewal, nextRenewal } from './basis/renewal.ts';
import { decideIfDone, decideIfFailed, formerVisitOf } from './basis/visits.ts';
import { askForApproval } from './consents.ts';
import type { Decision } from './decision.ts';
import { type Execution, Rewound } from './execution.ts';
import { failStep, type ReadThrough, readOrFail } from './failure.ts';
import { perform, resume } from './perform.ts';
import { quorumOf } from './quorum.ts';
import { StepContext } from './step-context.ts';
import { StepView } from './step-view.ts';
import { decide, runnerOf } from './steps/decide.ts';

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
  const considered = await readOrFail(execution, (through) => consider(execution, through));
  if (!considered) return;

  const { context, decision } = considered;

  switch (decision.kind) {
    case 'done':
      execution.keep(entry, { ...outcomeOf(context), ...decision.data });
      execution.apply(entry, decision.event ?? { type: 'completed' });
      if (decision.thenGoBackTo !== undefined)
        execution.apply(execution.entry, { type: 'went-back', stepIndex: decision.thenGoBackTo });
      // The model might answer otherwise a second time, so its decision is stored before anything builds on it.
      if (context.reasoning !== undefined && isRunning(execution.open.run)) await execution.commit();
      break;
    case 'ask':
      await ask(execution, context, async () => decision);
      break;
    case 'effect':
      await act(execution, context, decision.intent);
  }

  stopTimer({ kind: context.step.type });
}

async function consider(
  execution: Execution,
  through: ReadThrough,
): Promise<{ context: StepContext; decision: Decision }> {
  const { open, entry } = execution;
  // A model is outside, and is sent record values before any commit has checked the user.
  const acting = await execution.acting({ recheck: stepOf(open.plan, open.run, entry).ai === true });
  const view = new StepView(execution, acting, entry);
  const former = formerVisitOf(view);
  const earlier = former?.done
    ? { ...view.dataOf(former), stepIndex: former.stepIndex }
    : momentBeforeEffectsAhead(view);
  const readsAgain = runnerOf(view).onlyReads && !(former && view.dataOf(former).question);
  if (former) execution.keep(entry, { replaces: former.stepIndex });

  const context = through(new StepContext(execution, acting, entry, readsAgain ? earlier : undefined));
  const settled =
    entry.returnTo === undefined && hasEffect(context.step) ? decideBeforeEffect(context) : undefined;
  if (settled) return { context, decision: settled };

  // The step has decided already, and a rule's approvers have agreed to just that.
  const { rule, proposal } = context.question ?? {};
  if (rule !== undefined && proposal) return { context, decision: { kind: 'effect', intent: proposal } };

  context.quorum = await quorumOf(context);

  return {
    context,
    decision: await (entry.returnTo === undefined ? decide(context) : decideRenewal(context)),
  };
}

/** An effect is not made twice, and not while a step or an answer that it follows is outdated. */
function decideBeforeEffect(context: StepContext): Decision | undefined {
  const done = decideIfDone(context) ?? decideIfFailed(context);
  const event = done ? undefined : (nextReturn(context) ?? nextRenewal(context));

  return done ?? (event && { kind: 'done', event });
}

async function act(execution: Execution, context: StepContext, intent: Intent): Promise<void> {
  const { entry } = execution;
  const reconciled = await readOrFail(execution, (through) => reconcile(through(context), intent));
  if (!reconciled) return;
  if (reconciled.returnTo)
    return execution.apply(entry, {
      type: 'went-back',
      stepIndex: reconciled.returnTo.stepIndex,
      isAfresh: true,
    });

  const kept = (readings: Reading[]): Reading[] | undefined =>
    readings.length > 0 ? distinct(readings) : undefined;
  // What a call answers comes from what it was sent. What a change leaves is in its rows.
  const basis =
    intent.type === 'call'
      ? context.basis.filter(({ from, field }) => from !== 'segments' && field !== IDENTITY)
      : [];
  execution.keep(entry, {
    ...context.trace,
    basis: kept(basis),
    holds: kept(context.live),
    agrees: kept(reconciled.agrees),
  });

  const unapproved = await perform(execution, intent);
  if (unapproved) await ask(execution, context, () => askForApproval(context, intent, unapproved));
}
