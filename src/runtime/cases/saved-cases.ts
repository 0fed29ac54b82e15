import { type Actor, isAssistant } from '../../access/actor.ts';
import type { Core } from '../../core.ts';
import { inNamesOf } from '../../definition/renames/in-cases.ts';
import type { SavedCase } from '../../definition/test-case.ts';
import type { Plan } from '../../machine/run.ts';
import { MASKED_ERROR } from '../../runs/masked-run.ts';
import { runSightOf } from '../../runs/run-sight.ts';
import { DOINGS } from './doings.ts';
import { describeFailure } from './failure.ts';
import { failureInWords } from './failure-in-words.ts';
import { runCase } from './run-case.ts';
import { asCaller } from './stagehand.ts';

const NOT_FOR_ASSISTANTS =
  'The workflow reads a field that is masked for assistants, so its cases run only when a person publishes it.';

export interface Verdict {
  name: string;
  status: 'passed' | 'failed' | 'not-run';
  message?: string;
}

/** Passing and failing alone would let an assistant find out a masked value. */
export function mayRunCases({ settings }: Core, actor: Actor, plan: Plan): boolean {
  const unbegun = {
    plan,
    run: { state: 'queued' as const, history: [] },
    data: { inputs: { values: {} }, steps: {} },
  };

  return !isAssistant(actor) || !runSightOf(settings, actor, unbegun).isAffected;
}

/** Under the caller's role and masks. */
export async function runSavedCase(
  core: Core,
  actor: Actor,
  plan: Plan,
  testCase: SavedCase,
): Promise<Verdict> {
  const { name } = testCase;
  if (!mayRunCases(core, actor, plan)) return { name, status: 'not-run', message: NOT_FOR_ASSISTANTS };

  const { failures, open } = await runCase(
    core,
    plan,
    actor.user,
    inNamesOf(plan.workflow, testCase),
    asCaller(core, actor),
  );
  const [failure] = failures;
  if (!failure) return { name, status: 'passed' };

  // Any other message can quote a step's error.
  const isOfDoings = DOINGS.some((key) => key === failure.path[1]);
  const isMasked = open !== undefined && runSightOf(core.settings, actor, open).isAffected;
  if (isMasked && !isOfDoings) return { name, status: 'failed', message: MASKED_ERROR };

  const message = isAssistant(actor)
    ? describeFailure(failure, isMasked)
    : failureInWords(failure, plan.workflow, isMasked);

  return { name, status: 'failed', message };
}
