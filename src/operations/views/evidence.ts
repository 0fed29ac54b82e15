import { emailsById } from '../../access/accounts.ts';
import type { Parts } from '../../core.ts';
import { titleOf } from '../../definition/graph.ts';
import type { Change } from '../../definition/writes.ts';
import type { Question } from '../../machine/question.ts';
import { type Entry, statusOf, stepOf } from '../../machine/run.ts';
import { VERSION } from '../../package.ts';
import type { OpenRun } from '../../runs/open-run.ts';
import type { Activity } from '../../store/activity.ts';
import { withDescendants } from '../../store/plans.ts';
import { isoTime } from './page.ts';

/** Raised when a key changes its meaning or goes. Keys may be added. */
const FORMAT = 'countersign-evidence/1';

type People = (id?: number | null) => { id: number; email?: string } | null;

function rowsOf(changes: Change[]): object[] {
  return changes.map(({ collection, recordId, before, after, causedBy, isSoftDelete, triggers }) => ({
    collection,
    recordId,
    before,
    after,
    causedBy,
    isSoftDelete,
    triggers,
  }));
}

function questionOf({
  kind,
  title,
  prompt,
  options,
  candidates,
  form,
  suggested,
  quorum,
  proposal,
}: Question): object {
  const proposed =
    proposal?.type === 'call'
      ? { call: { name: proposal.name, connector: proposal.connector, values: proposal.values } }
      : { changes: proposal && rowsOf(proposal.changes) };

  return { kind, title, prompt, options, candidates, form, suggested, approval: quorum, ...proposed };
}

function stepOfEntry({ run, plan, data }: OpenRun, entry: Entry, people: People): object {
  const { stepIndex, stepName, frame, enteredAt, done, revised, cancelled, context } = entry;
  const { question, changed, answer, votes, intent, performed, sameAs } = data.steps[stepIndex] ?? {};
  const { completedBy, answeredAt = null, answeredVia, declined = false } = context;

  return {
    stepIndex,
    stepId: stepName,
    title: titleOf(stepOf(plan, run, entry)),
    insideStepIndex: frame,
    enteredAt: isoTime(enteredAt),
    done,
    revised,
    cancelled,
    question: question && { ...questionOf(question), changed },
    votes: votes?.map((vote) => ({ ...vote, at: isoTime(vote.at) })),
    answer:
      completedBy === undefined
        ? undefined
        : { ...answer, by: people(completedBy), at: isoTime(answeredAt), ...answeredVia, declined },
    call:
      intent?.type === 'call' && sameAs === undefined
        ? {
            name: intent.name,
            connector: intent.connector,
            values: intent.values,
            performed: performed === true,
          }
        : undefined,
  };
}

/** What is signed of a run. The run and its entries come with any masks on. */
export async function evidenceOf(
  { store, now }: Parts<'store' | 'now'>,
  open: OpenRun,
  entries: Activity[],
): Promise<object> {
  const { run, plan, data } = open;
  const emails = await emailsById(store);
  const people: People = (id) => (typeof id === 'number' ? { id, email: emails.get(id) } : null);

  return {
    format: FORMAT,
    issuedAt: isoTime(now()),
    issuedBy: `Countersign ${VERSION}`,
    run: {
      id: run.id,
      status: statusOf(run),
      collection: run.collection,
      recordId: run.recordId,
      trigger: run.triggerType,
      client: run.client,
      startedBy: people(run.userId),
      startedAt: isoTime(run.createdAt),
      inputs: data.inputs.values,
      areValuesRemoved: Object.keys(data.steps).length === 0,
    },
    workflows: [plan, ...(plan.earlier?.values() ?? [])]
      .flatMap(withDescendants)
      .map(({ workflowId: id, version, workflow: definition }) => ({
        id,
        version,
        definition,
      })),
    steps: run.history.map((entry) => stepOfEntry(open, entry, people)),
    activity: entries.map(
      ({ id, createdAt, action, label, status, userId, channel, client, detail, changes }) => ({
        id,
        at: isoTime(createdAt),
        action,
        label,
        status,
        by: people(userId),
        channel,
        client,
        detail,
        changes: changes && rowsOf(changes),
      }),
    ),
  };
}
