import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { AuditFailure, type LogEntry } from '../audit/log.ts';
import type { Grants } from '../data/records.ts';
import { callEffect } from '../effects/call.ts';
import { changeEffect } from '../effects/change.ts';
import { viaOf } from '../effects/direct.ts';
import type { Announcing, Effect, Source } from '../effects/effect.ts';
import { passGate, type Unapproved } from '../effects/gate.ts';
import { CountersignError, toSafeError } from '../errors.ts';
import type { Intent } from '../machine/intent.ts';
import { describeProposal } from '../machine/undo.ts';
import { describeStep } from '../runs/open-run.ts';
import { approvalOf } from '../runs/permissions.ts';
import { proposersGrants } from '../runs/requests/selected-writes.ts';
import { findUser } from '../store/users.ts';
import { isDirect } from '../tasks/request.ts';
import { Guard } from './basis/guard.ts';
import { occurrenceOf } from './basis/visits.ts';
import { isActionApproved, votesFor } from './consents.ts';
import type { Execution } from './execution.ts';
import { failStep } from './failure.ts';
import { isRepeatable, settle } from './settle.ts';
import { StepContext } from './step-context.ts';
import { runnerOf } from './steps/decide.ts';

/** A call that has been under way each time its process died may be what kills it. */
const MAX_RESUMED_CALLS = 3;

/** Takes the current entry's effect through the gate, with the run as its source, and moves the run on from there. */
export async function perform(execution: Execution, decided: Intent): Promise<Unapproved | undefined> {
  const { core, entry, open } = execution;
  const isFirstTry = entry.phase !== 'repeating' && entry.phase !== 'performing';
  const intent =
    decided.type === 'change' && entry.phase !== 'performing'
      ? {
          ...decided,
          hasReceipt:
            (!isFirstTry && decided.hasReceipt) || core.database.hasReceipts(decided.writes[0]?.collection),
        }
      : decided;

  try {
    const acting = await execution.acting();
    const context = new StepContext(execution, acting, entry);
    const guard = new Guard(context, intent);
    const source: Source = {
      ...acting,
      author: execution.author,
      runId: execution.open.run.id,
      key: keyOf(context),
      basis: guard,
      rehearsed: execution.rehearsed,
      isApproved:
        !isFirstTry || isActionApproved(context, (proposal) => isDeepStrictEqual(proposal, decided)),
      isApprovedBy: async (quorum) => (await votesFor(context, quorum)).length >= quorum.count,
      earlierTry: isFirstTry ? undefined : earlierTryOf(context),
      announce: ({ logEntry }, alongside) => announce(execution, guard, intent, logEntry, alongside),
      settle: (outcome, settlement) => settle(execution, intent, outcome, { settlement, guard }),
    };
    const selector =
      intent.type === 'change' && intent.selections && open.plan.request
        ? await proposersGrants(core, open.run)
        : undefined;
    const outcome = await passGate(core, source, effectOf(execution, context, intent, selector));
    if (outcome.kind !== 'unapproved') return undefined;
    if (isFirstTry) return outcome;

    throw new CountersignError(
      'refused_by_rule',
      `The rule "${outcome.demand?.rule}" allows no further try just now.`,
    );
  } catch (error) {
    if (!(error instanceof CountersignError)) throw error;

    return stopBeforeGate(execution, intent, error);
  }
}

/** The run was claimed with an effect announced and no outcome recorded. */
export async function resume(execution: Execution, intent: Intent): Promise<unknown> {
  const { entry, open } = execution;
  const { resumptions = 0 } = execution.dataOf(entry);
  if (intent.type === 'change' && intent.hasReceipt) return perform(execution, intent);

  if (isRepeatable(intent) && resumptions < MAX_RESUMED_CALLS && !open.run.abortRequested) {
    execution.keep(entry, { resumptions: resumptions + 1 });
    await execution.commit();

    return perform(execution, intent);
  }

  await settle(execution, intent, { kind: 'unknown', isFinal: true });
  // Nobody need find out what became of a call that is harmless to repeat.
  if (isRepeatable(intent) && open.run.abortRequested) execution.apply(entry, { type: 'aborted' });
}

function earlierTryOf({ entry, stored }: StepContext): Source['earlierTry'] {
  if (entry.phase === 'performing') return 'cut-off';

  return stored.isKnownStale ? 'ruled-out' : 'in-doubt';
}

/** The step is part of it because a run from a restored store may take another path. */
function keyOf(context: StepContext): string {
  return `${context.open.run.uid}:${occurrenceOf(context)}:${hash('sha256', context.entry.stepName).slice(0, 8)}`;
}

function effectOf(execution: Execution, context: StepContext, intent: Intent, selector?: Grants): Effect {
  if (intent.type === 'change') return changeEffect(execution.core, intent, selector);

  const { planCall } = runnerOf(context);
  if (!planCall) throw new TypeError(`A step of type ${context.step.type} makes no calls`);

  return callEffect(execution.core, async () => {
    const call = await execution
      .read(async () => planCall(context, intent))
      .catch((error: unknown) => Promise.reject(toSafeError(error)));
    const { record } = intent;
    const subject = record && { collectionName: record.collection, recordIds: [record.id] };

    return execution.route({ ...call, logEntry: { ...call.logEntry, ...subject } }, intent);
  });
}

async function announce(
  execution: Execution,
  guard: Guard,
  intent: Intent,
  logEntry: LogEntry,
  alongside?: Announcing,
): Promise<void> {
  const { open, entry, author } = execution;
  const { request, triggerType, client } = open.run;
  // One that was announced before a crash keeps its entry.
  if (entry.phase === 'performing') return;

  const isProposal = request?.actionName === '' && !isDirect(open);
  const suffix = request ? viaOf(author) : ` in ${describeStep(open, entry)}`;
  const basis = isProposal
    ? describeProposal(request.id, open.data)
    : await execution.read(() => approversOf(guard));
  const isAssistants = request && triggerType === 'mcp' && author.channel !== 'mcp';
  const origin = isAssistants && `It was asked for through the assistant "${client}".`;
  const detail = [basis, origin].filter(Boolean).join(' ') || undefined;

  execution.keep(entry, { intent, resumptions: undefined, isKnownStale: undefined });
  await execution.announce({ ...logEntry, label: logEntry.label + suffix, detail }, alongside);
}

/** The entry of an effect names the people that it rests on, since their own entries are about the run's record. */
async function approversOf({ answers, view }: Guard): Promise<string | undefined> {
  const { core, open } = view;
  const answered = answers.filter(
    (entry) =>
      entry.context.answeredVia?.channel !== 'mcp' && (view.dataOf(entry).shown || approvalOf(open, entry)),
  );
  const ids = new Set(
    answered.flatMap(
      ({ context, stepIndex }) =>
        open.data.steps[stepIndex]?.votes?.map(({ userId }) => userId) ?? context.completedBy ?? [],
    ),
  );
  const users = await Promise.all([...ids].map((id) => findUser(core.store, id)));

  return users.length > 0 ? `Approved by ${users.map((user) => user?.email).join(', ')}.` : undefined;
}

/** The effect could not be planned or announced. That says nothing of an earlier try. */
async function stopBeforeGate(
  execution: Execution,
  intent: Intent,
  cause: CountersignError,
): Promise<undefined> {
  const { entry } = execution;
  execution.report(cause);

  if (entry.phase === 'performing') await settle(execution, intent, { kind: 'unknown', isFinal: true });
  else if (entry.phase === 'repeating')
    execution.apply(entry, { type: 'interrupted', detail: cause.message });
  else if (cause instanceof AuditFailure) execution.apply(entry, { type: 'failed', error: cause.message });
  else failStep(execution, cause.message, { cause, isFinal: cause.code === 'refused_by_rule' });
}
