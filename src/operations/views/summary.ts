import type { z } from 'zod';
import type { Actor } from '../../access/actor.ts';
import { type Core, runUrl } from '../../core/core.ts';
import { titleOf } from '../../definition/graph.ts';
import { currentEntry, type Plan, statusOf, stepOf } from '../../machine/run.ts';
import { questionOf } from '../../runs/answer.ts';
import { aliveRuntimes } from '../../runs/capabilities.ts';
import { isOpenToAssistant } from '../../runs/permissions.ts';
import { mayReadAll, type OpenRun } from '../../runs/run-access.ts';
import type { Run } from '../../store/runs.ts';
import type { summary } from '../declared/run-shapes.ts';

type Summary = z.input<typeof summary>;

function messageOf(run: Run, plan: Plan): string {
  const entry = currentEntry(run);
  const title = `"${titleOf(stepOf(plan, run, entry))}"`;

  switch (statusOf(run)) {
    case 'running':
      return run.abortRequested
        ? 'The run will be aborted once its write in flight is over.'
        : `The run is working on ${title}.`;
    case 'waiting':
      return `The run is waiting for a person at ${title}${run.inbox === null ? '' : `, in the inbox "${run.inbox}"`}.`;
    case 'failed':
      return `The step ${title} failed, and a person must retry it or abort the run: ${entry.context.error}`;
    case 'finished':
      return `The run finished at ${title}.`;
    case 'aborted':
      return entry.context.declined
        ? `The run was aborted, because ${title} was declined.`
        : `The run was aborted at ${title}.`;
  }
}

/** What can be said without the run's step results. */
export function briefSummaryOf(core: Core, run: Run, plan: Plan): Summary {
  return { status: statusOf(run), message: messageOf(run, plan), url: runUrl(core, run.id) };
}

export async function summaryOf(core: Core, actor: Actor, open: OpenRun): Promise<Summary> {
  const { run, plan, data } = open;
  const brief = briefSummaryOf(core, run, plan);

  if (run.state === 'pending' && (await aliveRuntimes(core)).length === 0) {
    return {
      ...brief,
      message: 'The run is queued, and no runtime is running to pick it up: it goes on when one is started.',
    };
  }

  const entry = currentEntry(run);
  const { output, sources = [] } = data.steps[entry.stepIndex] ?? {};
  const asked = questionOf(open);
  if (!asked && (run.state !== 'finished' || output === undefined)) return brief;

  const mayRead = await mayReadAll(core, actor.user, sources);
  if (!asked) return mayRead ? { ...brief, output } : brief;

  const step = stepOf(plan, run, entry);
  const { title, prompt, options, form } = mayRead
    ? asked
    : {
        title: titleOf(step),
        prompt: undefined,
        options: asked.kind === 'choice' ? asked.options : undefined,
        form: undefined,
      };
  const assistantMayAnswer =
    mayRead && run.triggerType === 'mcp' && run.userId === actor.user.id && isOpenToAssistant(open);
  const message = assistantMayAnswer
    ? `The run is waiting at "${title}", which the assistant may answer with submitWorkflowInput.`
    : brief.message;

  return {
    ...brief,
    message,
    question: { stepIndex: entry.stepIndex, title, prompt, options, form, assistantMayAnswer },
  };
}
