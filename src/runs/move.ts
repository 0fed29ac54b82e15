import type { Actor } from '../access/actor.ts';
import type { Core } from '../core.ts';
import { CountersignError } from '../errors.ts';
import { currentEntry, cursorsOf, hasEnded, type Plan } from '../machine/run.ts';
import { beginAnew } from '../machine/transition.ts';
import { findPublished, problemOf } from '../publishing/published.ts';
import { refuseIf } from '../tasks/task.ts';
import type { Intervention } from './intervene.ts';
import type { OpenRun } from './open-run.ts';
import { whyNotSteer } from './permissions.ts';
import { needsNewAnswer } from './steer.ts';

function whyNotNow({ run }: OpenRun): string | undefined {
  if (hasEnded(run)) return 'The run has ended.';
  if (run.state !== 'parked') return 'The run is at work. Only a parked run can be moved.';

  return cursorsOf(run).some(({ phase, context }) => phase === 'unknown' || context.isInDoubt)
    ? 'The outcome of one of its steps is unknown. That must be settled first.'
    : undefined;
}

function whyNotOn({ workflow, version }: Plan, { run, plan, data }: OpenRun): string | undefined {
  if (version === run.version) return 'The run is on the current version.';
  if (workflow.collection !== run.collection) return `Version ${version} runs on another collection.`;

  for (const [name, field] of Object.entries(workflow.inputs ?? {})) {
    const isGiven = (data.inputs.values[name] ?? null) !== null;
    if (!isGiven && field.required)
      return `Version ${version} requires the input "${name}", which the run was not given.`;
    if (isGiven && field.type !== (plan.workflow.inputs?.[name] ?? field).type)
      return `Version ${version} takes the input "${name}" as another type.`;
  }

  return undefined;
}

/** Takes a parked run to its workflow's current version. Throws why that cannot be done. */
export async function planMove(core: Core, actor: Actor, open: OpenRun): Promise<Intervention> {
  const { run } = open;
  for (const entry of hasEnded(run)
    ? [currentEntry(run)]
    : cursorsOf(run).filter(({ phase }) => phase !== 'forked'))
    refuseIf(await whyNotSteer(core, actor, open, entry));

  const { plan: target } = (await findPublished(core, run.workflowId)) ?? {};
  const problem = target && problemOf(core, target);
  const reason =
    whyNotNow(open) ??
    (target ? whyNotOn(target, open) : 'Its workflow is archived.') ??
    (problem && `The current version cannot run. ${problem}`);
  if (reason || !target) throw new CountersignError('conflict', reason ?? '');

  const spent = cursorsOf(run).filter((entry) => entry.phase === 'failed' && needsNewAnswer(open, entry));
  const { progress, effects } = beginAnew(target, run, run.version, spent, core.now());
  const moved = { ...run, ...progress, version: target.version };

  return {
    moved: { ...open, run: moved, plan: await core.plans.of(moved), consequences: effects },
    logEntry: {
      action: 'moveRun',
      label: `moved a run of the workflow "${target.workflow.name}" from version ${run.version} to version ${target.version}`,
    },
  };
}
