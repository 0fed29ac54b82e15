import type { z } from 'zod';
import type { Actor } from '../../access/actor.ts';
import { may } from '../../access/levels.ts';
import type { Parts } from '../../core.ts';
import { outlineOf } from '../../definition/public-outline.ts';
import { withFilesNamed } from '../../forms/shown-files.ts';
import { canRevise } from '../../machine/accepts.ts';
import { cursorsOf, type Entry, hasEnded, stepOf } from '../../machine/run.ts';
import type { StepData } from '../../machine/step-data.ts';
import { findPublished } from '../../publishing/published.ts';
import { maskedRun } from '../../runs/masked-run.ts';
import { type OpenRun, questionOf, recordsOf, waitOf } from '../../runs/open-run.ts';
import { escalationOf, whyNotAnswer, whyNotDecline, whyNotSteer } from '../../runs/permissions.ts';
import { readabilityIn } from '../../runs/run-access.ts';
import { timersOf } from '../../runs/timers.ts';
import { questionFor } from '../../runs/visible-question.ts';
import { withReadableErrors } from '../../runs/withheld-errors.ts';
import { findUser, findUserIfActive, type User } from '../../store/users.ts';
import type { RecordTest } from '../../tasks/readable.ts';
import type { runDetail } from '../declared/runs.ts';
import { visibleChanges } from './changed-values.ts';
import { effectViewOf } from './effect.ts';
import { historyEntryOf } from './history.ts';
import { interventionsIn } from './interventions.ts';
import { isoTime } from './page.ts';
import { labelOf, labelsOfRows, valuesIfReadable } from './record-label.ts';
import { entryFor, listedRunOf, peopleOf } from './run.ts';
import { summaryOf } from './summary.ts';
import { undosOfRun } from './undo.ts';

type Detail = z.input<typeof runDetail>;
type StepDetail = Detail['steps'][number];

function votesOf({ votes }: StepData): StepDetail['votes'] {
  return votes?.map((vote) => ({ ...vote, at: isoTime(vote.at) }));
}

function isEmailAt({ plan, run }: OpenRun, entry: Entry): boolean {
  return stepOf(plan, run, entry).type === 'email';
}

function findingsOf(
  core: Parts<'settings' | 'now'>,
  user: User,
  found: StepData,
  isReadable: RecordTest,
  isEmail: boolean,
): Partial<StepDetail> {
  const { question, record, intent, answer, reasoning, result, reasonedOn = [] } = found;
  const unperformed = found.performed ? undefined : question?.proposal;

  return {
    title: question?.title,
    prompt: question?.prompt,
    proposed: unperformed && effectViewOf(core, user, unperformed, { isEmail }),
    record: record && { ...record, label: result && labelOf(result.values) },
    result: result?.values,
    comment: answer?.comment,
    votes: votesOf(found),
    reasoning: reasonedOn.every(isReadable) ? reasoning : undefined,
    ...effectViewOf(core, user, intent, { isEmail }),
  };
}

function nudgesOf(
  core: Parts<'settings' | 'now'>,
  open: OpenRun,
  entry: Entry,
): Pick<NonNullable<Detail['task']>, 'remindAt' | 'escalation'> {
  const { since = core.now() } = waitOf(open.run, entry) ?? {};
  const { remindAt, escalateAt } = timersOf(core.settings, open, entry, since, core.now());
  const { escalate } = stepOf(open.plan, open.run, entry);

  return {
    remindAt: isoTime(remindAt ?? null) ?? undefined,
    escalation: escalateAt ? { ...escalate, at: isoTime(escalateAt) } : escalationOf(open, entry),
  };
}

async function taskViewOf(
  core: Parts<'settings' | 'store' | 'database' | 'now'>,
  user: User,
  open: OpenRun,
  entry: Entry,
): Promise<Detail['task']> {
  const { stepIndex } = entry;
  const question = await questionFor(core, user, open, entry);
  if (!question) return undefined;

  const candidates = question.candidates?.map(({ id, values }) => ({ id, values, label: labelOf(values) }));

  const found = open.data.steps[stepIndex] ?? {};
  const { quorum, suggested } = question;

  return {
    ...question,
    suggested: (quorum && found.answer) ?? suggested,
    approval: quorum && { ...quorum, votes: votesOf(found) ?? [] },
    ...nudgesOf(core, open, entry),
    stepIndex,
    candidates,
    signsIn: question.connector ? await findUser(core.store, open.run.actingUserId) : undefined,
    changed: await visibleChanges(core, user, found.changed),
    ...effectViewOf(core, user, question.proposal, {
      openFields: Object.keys(question.form ?? {}),
      isEmail: isEmailAt(open, entry),
    }),
  };
}

/** Whoever takes over an escalated run becomes its user, so that step is never in vain. */
async function whyStranded(core: Parts<'store'>, open: OpenRun, entry: Entry): Promise<string | undefined> {
  const { run } = open;
  if (run.state !== 'parked' || questionOf(open, entry)?.kind === 'escalation') return undefined;
  if (await findUserIfActive(core.store, run.actingUserId, run.tokenId)) return undefined;

  return (await findUserIfActive(core.store, run.actingUserId, null))
    ? 'The assistant or token that started this run has been disconnected, so the run cannot go on. Abort it, and start it again if it is still wanted.'
    : 'The user whom this run acts as is disabled, so it cannot go on until they are enabled again.';
}

export async function runDetailOf(
  core: Parts<'settings' | 'store' | 'database' | 'plans' | 'now' | 'url'>,
  actor: Actor,
  open: OpenRun,
  wanted?: number,
): Promise<Detail> {
  const readable = await withReadableErrors(core, actor.user, open.run, open.data);
  const seen = maskedRun(core.settings, actor, { ...open, run: readable });
  const { run, plan, data } = seen;
  const { user } = actor;
  const people = peopleOf(core);
  const subjects = recordsOf(run);
  const drawnOn = Object.values(data.steps).flatMap(({ sources = [], reasonedOn = [] }) => [
    ...sources,
    ...reasonedOn,
  ]);
  const isReadable = await readabilityIn(core, user, open, [...subjects, ...drawnOn]);
  const mayShow = ({ sources = [] }: StepData = {}): boolean => [...subjects, ...sources].every(isReadable);

  const steps: StepDetail[] = [];
  for (const entry of run.history) {
    const found = data.steps[entry.stepIndex] ?? {};
    const { kind, wakeAt = null } = waitOf(run, entry) ?? {};

    steps.push({
      ...historyEntryOf(plan, run, entry),
      ...(mayShow(found) && findingsOf(core, user, found, isReadable, isEmailAt(seen, entry))),
      ...(kind === 'person' && { proposed: undefined }),
      changed: mayShow(found) ? await visibleChanges(core, user, found.changed) : undefined,
      enteredAt: isoTime(entry.enteredAt),
      frame: entry.frame,
      thread: entry.thread,
      isCurrent: entry.phase !== 'closed' && !hasEnded(run),
      wakeAt: kind === 'event' || kind === 'person' || wakeAt === null ? undefined : isoTime(wakeAt),
      answeredBy: await people(entry.context.completedBy),
      mayRevise: canRevise(plan, run, entry.stepIndex),
      performed: found.performed === true && found.sameAs === undefined,
      isSkipped: found.sameAs !== undefined || undefined,
      isWithheld: !mayShow(found),
    });
  }

  const entry = cursorsOf(run).find(({ stepIndex }) => stepIndex === wanted) ?? entryFor(core, user, run);
  const current = run.state === 'parked' ? (await findPublished(core, run.workflowId))?.plan : undefined;

  const task = mayShow(data.steps[entry.stepIndex]) ? await taskViewOf(core, user, seen, entry) : undefined;
  const rows = [task, ...steps].flatMap((each) => each?.changes ?? []);
  const detail = {
    ...(await listedRunOf(core, actor, open.run, people, entry)),
    definition: may(user, 'edit-workflows') ? plan.workflow : outlineOf(plan.workflow),
    record: subjects[0] && (await valuesIfReadable(core, actor, subjects[0])),
    inputs: mayShow() ? data.inputs.values : undefined,
    steps,
    task,
    rowLabels: await labelsOfRows(core, actor, rows),
    interventions: await interventionsIn(
      core,
      run.id,
      people,
      steps.every(({ isWithheld }) => !isWithheld),
    ),
    undos: hasEnded(run) ? await undosOfRun(core, run.id) : undefined,
    whyStranded: await whyStranded(core, open, entry),
    currentVersion: current?.version === run.version ? undefined : current?.version,
    isOutcomeUnknown: entry.phase === 'unknown' && !hasEnded(run),
    whyNotAnswer: questionOf(open, entry) && (await whyNotAnswer(core, actor, open, entry)),
    whyNotDecline: questionOf(open, entry) && (await whyNotDecline(core, actor, open, entry)),
    whyNotSteer: await whyNotSteer(core, actor, open, entry),
  };

  return { ...withFilesNamed(detail, open.data), summary: await summaryOf(core, actor, open) };
}
