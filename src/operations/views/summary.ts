import type { z } from 'zod';
import type { Actor } from '../../access/actor.ts';
import { type Parts, runUrl } from '../../core.ts';
import { titleOf } from '../../definition/graph.ts';
import {
  currentEntry,
  cursorsOf,
  type Entry,
  type Plan,
  stands,
  statusOf,
  stepOf,
} from '../../machine/run.ts';
import { aliveRuntimes } from '../../runs/capabilities.ts';
import { maskedRun } from '../../runs/masked-run.ts';
import { type OpenRun, waitOf } from '../../runs/open-run.ts';
import { isOpenToAssistant, whyNotSeeWritten } from '../../runs/permissions.ts';
import { readabilityIn } from '../../runs/run-access.ts';
import { questionFor } from '../../runs/visible-question.ts';
import { withReadableErrors } from '../../runs/withheld-errors.ts';
import { canRead, whyUnreadable } from '../../store/plans.ts';
import type { Run } from '../../store/runs.ts';
import type { summary } from '../declared/run-shapes.ts';
import { visibleChanges } from './changed-values.ts';
import { decidersOf } from './deciders.ts';
import { isoTime } from './page.ts';

type Summary = z.input<typeof summary>;

/** Where the last thing that the run set out to do was refused: the sentence that says why. */
function refusalIn({ history }: Run): string {
  const last = history.findLast((entry) => stands(entry) && entry.frame === undefined);

  return last?.context.isUnmet ? ` ${last.context.error}` : '';
}

function messageOf(run: Run, plan: Plan): string {
  const entry = currentEntry(run);
  const title = `"${titleOf(stepOf(plan, run, entry))}"`;

  switch (statusOf(run)) {
    case 'running':
      return run.abortRequested
        ? 'The run will be aborted once its write in flight is over.'
        : `The run is working on ${title}.`;
    case 'waiting': {
      const { inbox, wakeAt } = waitOf(run, entry) ?? {};
      const { waitingFor } = entry.context;
      if (waitingFor === 'event')
        return `The run is waiting for an event at ${title}, and goes on by itself.`;
      if (waitingFor === 'time')
        return `The run is paused at ${title}${wakeAt ? ` until ${isoTime(wakeAt)}` : ''}.`;
      if (waitingFor === 'retry') return `The step ${title} is tried again at ${isoTime(wakeAt ?? null)}.`;

      return `The run is waiting for a person at ${title}${inbox ? `, in the inbox "${inbox}"` : ''}.`;
    }
    case 'failed':
      return `The step ${title} failed, and a person must retry it or abort the run: ${entry.context.error}`;
    case 'finished':
      return `The run finished at ${title}.${refusalIn(run)}`;
    case 'aborted':
      return entry.context.declined
        ? `The run was aborted, because ${title} was declined.`
        : `The run was aborted at ${title}.`;
  }
}

/** What can be said without the run's step results. */
export function briefSummaryOf(core: Parts<'url'>, run: Run, plan: Plan): Summary {
  const status = statusOf(run);
  const waitingFor = status === 'waiting' ? currentEntry(run).context.waitingFor : undefined;

  return { status, message: messageOf(run, plan), url: runUrl(core, run.id), waitingFor };
}

async function mayShow(
  core: Parts<'settings' | 'store' | 'database' | 'now'>,
  { user }: Actor,
  open: OpenRun,
  { stepIndex }: Entry,
): Promise<boolean> {
  const { sources = [] } = open.data.steps[stepIndex] ?? {};

  return sources.every(await readabilityIn(core, user, open, sources));
}

async function questionViewOf(
  core: Parts<'settings' | 'store' | 'database' | 'now'>,
  actor: Actor,
  open: OpenRun,
  entry: Entry,
): Promise<Summary['question']> {
  const seen = maskedRun(core.settings, actor, open, [entry]);
  const { run, plan, data } = seen;
  const { stepIndex } = entry;
  const asked = await questionFor(core, actor.user, seen, entry);
  if (!asked) return undefined;

  if (!(await mayShow(core, actor, open, entry))) {
    const options = asked.kind === 'choice' ? asked.options : undefined;

    return { stepIndex, title: titleOf(stepOf(plan, run, entry)), options, assistantMayAnswer: false };
  }

  const { title, prompt, options, form, quorum } = asked;
  const { votes = [], changed } = data.steps[stepIndex] ?? {};

  return {
    stepIndex,
    title,
    prompt,
    options,
    form,
    assistantMayAnswer:
      run.triggerType === 'mcp' &&
      run.userId === actor.user.id &&
      isOpenToAssistant(open, entry) &&
      whyNotSeeWritten(core, actor, open, entry) === undefined,
    changed: await visibleChanges(core, actor.user, changed),
    votes: quorum && { needed: quorum.count, missing: quorum.count - votes.length },
  };
}

async function whyNotPickedUp(core: Parts<'store' | 'now'>, plan: Plan): Promise<string | undefined> {
  if (!canRead(plan)) return whyUnreadable(plan);

  return (await aliveRuntimes(core)).length === 0
    ? 'The run is queued, and no runtime is running to pick it up: it goes on when one is started.'
    : undefined;
}

export async function summaryOf(
  core: Parts<'settings' | 'store' | 'database' | 'now' | 'url'>,
  actor: Actor,
  open: OpenRun,
): Promise<Summary> {
  const ending = open.run.state === 'finished' ? [currentEntry(open.run)] : [];
  const readable = await withReadableErrors(core, actor.user, open.run, open.data);
  const { run, plan, data } = maskedRun(core.settings, actor, { ...open, run: readable }, ending);
  const brief = briefSummaryOf(core, run, plan);
  const entry = currentEntry(run);

  if (run.state === 'queued')
    return { ...brief, message: (await whyNotPickedUp(core, plan)) ?? brief.message };
  if (run.state === 'finished') {
    const { output } = data.steps[entry.stepIndex] ?? {};

    return output !== undefined && (await mayShow(core, actor, open, entry)) ? { ...brief, output } : brief;
  }

  const cursors = run.state === 'parked' ? cursorsOf(run) : [];
  const views = await Promise.all(cursors.map((cursor) => questionViewOf(core, actor, open, cursor)));
  const questions = views.filter((view) => view !== undefined);
  const [question] = questions;
  const message = question?.assistantMayAnswer
    ? `The run is waiting at "${question.title}", which the assistant may answer with submitWorkflowInput.`
    : brief.message;

  return {
    ...brief,
    message,
    question,
    questions: cursors.length > 1 ? questions : undefined,
    mayDecide: await decidersOf(core, open),
  };
}
