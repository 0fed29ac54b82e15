import type { Actor } from '../access/actor.ts';
import { authorOf } from '../audit/log.ts';
import type { Core } from '../core.ts';
import { NEEDS_SIGN_IN } from '../effects/tool.ts';
import { cursorsOf } from '../machine/run.ts';
import { findRunWithData } from '../store/runs.ts';
import { listRunIdsWaitingFor } from '../store/waits.ts';
import { whyNotOwnWord } from '../tasks/own-word.ts';
import { commitIfCurrent, isInRuntimesHands } from './intervene.ts';
import { answererOf, move, type OpenRun, questionOf } from './open-run.ts';

/** Sends on the user's runs that were waiting for them to sign in to the connector. Returns how many. */
export async function resumeAfterSignIn(core: Core, actor: Actor, connector: string): Promise<number> {
  if (whyNotOwnWord(actor)) return 0;

  let resumed = 0;
  for (const id of await listRunIdsWaitingFor(core.store, NEEDS_SIGN_IN, actor.user.id))
    if (await resume(core, actor, id, connector)) resumed += 1;

  return resumed;
}

async function resume(core: Core, actor: Actor, runId: number, connector: string): Promise<boolean> {
  const found = await findRunWithData(core.store, runId);
  if (!found || isInRuntimesHands(found.run)) return false;

  const open = { ...found, plan: await core.plans.of(found.run) };
  const waiting = cursorsOf(open.run).filter((entry) => questionOf(open, entry)?.connector === connector);
  if (waiting.length === 0) return false;

  const by = answererOf(actor);
  const moved = waiting.reduce<OpenRun>(
    (run, { stepIndex }) => move(run, { type: 'answered', by, at: stepIndex }, core.now()),
    open,
  );
  const logEntry = {
    action: 'resumeRun',
    label: `resumed a run by signing in to the connector "${connector}"`,
  };

  return (await commitIfCurrent(core, authorOf(actor), { moved, logEntry })) !== undefined;
}
