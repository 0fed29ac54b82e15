import type { Actor } from '../access/actor.ts';
import type { Author } from '../audit/log.ts';
import { titleOf } from '../definition/graph.ts';
import type { Answerer, Consequence, RunEvent } from '../machine/event.ts';
import type { Question } from '../machine/question.ts';
import type { RecordRef } from '../machine/readings.ts';
import { currentEntry, type Entry, type Plan, stepOf } from '../machine/run.ts';
import { type StepData, withStepData } from '../machine/step-data.ts';
import { transition } from '../machine/transition.ts';
import type { Run, RunWithData } from '../store/runs.ts';
import type { TaskRef, Wait } from '../store/waits.ts';

/** Something that has happened to a task, and that people should hear of. */
export type News =
  | { kind: 'reminded' | 'escalated'; stepIndex: number }
  | { kind: 'assigned'; stepIndex: number; assigneeId: number }
  | { kind: 'answered' | 'approved' | 'declined'; stepIndex: number; option?: string };

export interface OpenRun extends RunWithData {
  plan: Plan;
  /** What the next commit must do, for the moves that the run has made in memory. */
  consequences?: Consequence[];
  /** What the next commit must tell of. */
  news?: News;
}

export function move(open: OpenRun, event: RunEvent, now: number): OpenRun {
  // The machine copies what it is given at each move, so it gets only its own part of the run.
  const { state, history } = open.run;
  const { progress, effects } = transition(open.plan, { state, history }, event, now);
  const run = { ...open.run, state: progress.state, history: progress.history };

  return { ...open, run, consequences: [...(open.consequences ?? []), ...effects] };
}

/** As whom, and through which door, the activity log says that a run acts. */
export function authorOfRun({ triggerType, actingUserId, userId, client, tokenId }: Run): Author {
  const byHand = tokenId === null ? 'web' : 'api';

  return {
    channel: triggerType === 'manual' ? byHand : triggerType,
    userId: actingUserId,
    client: actingUserId === userId ? client : null,
  };
}

export function answererOf({ user, channel, client }: Actor): Answerer {
  return { userId: user.id, via: { channel, client } };
}

export function keeping(open: OpenRun, stepIndex: number, data: StepData): OpenRun {
  return { ...open, data: withStepData(open.data, stepIndex, data) };
}

export function changingWait(open: OpenRun, stepIndex: number, change: Partial<Wait>): OpenRun {
  const waits = open.run.waits.map((wait) => (wait.stepIndex === stepIndex ? { ...wait, ...change } : wait));

  return { ...open, run: { ...open.run, waits } };
}

export function waitOf(run: Run, { stepIndex }: Entry): Wait | undefined {
  return run.waits.find((wait) => wait.stepIndex === stepIndex);
}

/** The run's own record, or nothing if its workflow has no collection. */
export function recordsOf({ collection, recordId }: Pick<Run, 'collection' | 'recordId'>): RecordRef[] {
  return collection === '' ? [] : [{ collection, id: recordId }];
}

/** For the activity log. Titles stay as their author wrote them, unrendered. */
export function describeStep(
  { run, plan }: Pick<OpenRun, 'run' | 'plan'>,
  entry = currentEntry(run),
): string {
  return `the step "${titleOf(stepOf(plan, run, entry))}" of the workflow "${plan.workflow.name}"`;
}

/** A go-ahead has no stored question: its step has been performed. */
export function questionOf({ run, plan, data }: OpenRun, entry: Entry): Question | undefined {
  if (run.state === 'aborted') return undefined;
  if (entry.phase === 'asking') return data.steps[entry.stepIndex]?.question;
  if (entry.phase !== 'go-ahead') return undefined;

  return {
    kind: 'go-ahead',
    title: titleOf(stepOf(plan, run, entry)),
    prompt: 'This step is done. Confirm to go on.',
  };
}

/** The question that waits for a person at this entry, if one does. */
export function waitingTaskAt(run: Run, stepIndex: number): TaskRef | undefined {
  const wait = run.waits.find((each) => each.stepIndex === stepIndex);
  if (!wait || run.history[stepIndex]?.phase !== 'asking') return undefined;

  return { runId: run.id, stepIndex, since: wait.since, approvalId: run.request?.id };
}
