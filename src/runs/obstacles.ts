import { mayTrigger } from '../access/action-rules.ts';
import type { Actor } from '../access/actor.ts';
import { grantsOf } from '../access/grants.ts';
import type { Parts } from '../core.ts';
import { titleOf } from '../definition/graph.ts';
import { kindOf } from '../definition/kinds/all.ts';
import type { Step } from '../definition/workflow.ts';
import { aimOf } from '../definition/write-template.ts';
import { toSafeError } from '../errors.ts';
import type { Plan } from '../machine/run.ts';
import { assertWellConfigured } from './admission.ts';
import { admitRecords } from './batch-records.ts';
import { assertSomeRuntimeCanRun } from './capabilities.ts';

/** What a trigger would be told now, on that record or on any. */
export async function whyNotStart(
  core: Parts<'settings' | 'store' | 'database' | 'now'>,
  actor: Actor,
  plan: Plan,
  recordId?: string,
): Promise<string | undefined> {
  try {
    assertWellConfigured(core, plan);
    await assertSomeRuntimeCanRun(core, plan);
    if (recordId === undefined) return undefined;

    return (await admitRecords(core, actor, plan, { recordIds: [recordId] })).refused[0]?.reason;
  } catch (error) {
    const { retryable, message } = toSafeError(error);
    if (retryable) throw error;

    return message;
  }
}

function writesOf(step: Step, { workflow: { collection } }: Plan): ReturnType<typeof aimOf>[] {
  if (step.type === 'change') return step.writes.map(aimOf);

  return step.type === 'update-data' && step.on === undefined ? [{ kind: 'update', collection }] : [];
}

/** The first step that the user's role may not perform. The run may still start, since it might not come to that. */
export function missingGrantIn(
  core: Parts<'settings' | 'now'>,
  { user }: Actor,
  plan: Plan,
): string | undefined {
  const grants = grantsOf(core.settings, user, 'workflow', core.now());

  for (const step of plan.workflow.steps) {
    const { action } = kindOf(step).needs(step);
    const write = writesOf(step, plan).find(({ kind, collection }) => !grants.can(collection, kind));
    const where = `so a run would fail at "${titleOf(step)}".`;

    if (write) return `Your role may not ${write.kind} records of "${write.collection}", ${where}`;
    if (action !== undefined && !mayTrigger(core.settings, user, action, 'workflow'))
      return `Your role may not run the action "${action}", ${where}`;
  }

  return undefined;
}
