import type { Actor } from '../access/actor.ts';
import type { Onlooker } from '../access/sight.ts';
import type { Settings } from '../config/settings.ts';
import type { Core } from '../core.ts';
import { withoutUnreadValues } from '../data/change-set.ts';
import type { ChangeSummary } from '../definition/change-summary.ts';
import { modeOf, titleOf } from '../definition/graph.ts';
import type { Facts } from '../definition/value.ts';
import type { StepType } from '../definition/workflow.ts';
import type { Change } from '../definition/writes.ts';
import { toSafeError } from '../errors.ts';
import { withFilesNamed } from '../forms/shown-files.ts';
import type { Intent } from '../machine/intent.ts';
import { currentEntry, type Entry, hasEnded, type Plan, stepOf } from '../machine/run.ts';
import { errorAsSeen, maskedRun } from '../runs/masked-run.ts';
import { type OpenRun, questionOf } from '../runs/open-run.ts';
import { runSightOf } from '../runs/run-sight.ts';
import { withSummary } from '../runs/shown-changes.ts';
import { advance } from './advance.ts';
import { OUTSIDE_CALL, onRolledBackData, Rehearsal } from './rehearsal.ts';

interface PreviewedStep {
  stepName: string;
  title: string;
  type: StepType;
  selectedOption?: string;
}

type PreviewedChange = Change & { stepName: string };

export interface Preview {
  steps: PreviewedStep[];
  changes: PreviewedChange[];
  changeSummary?: ChangeSummary;
  /** Null if the run would finish. `proposedChanges` are what a person would be asked to confirm there, and `proposed` is the first. */
  stopsAt:
    | (PreviewedStep & {
        reason: 'person' | 'outside-call' | 'wait' | 'error';
        error?: string;
        proposed?: PreviewedChange;
        proposedChanges?: PreviewedChange[];
        changeSummary?: ChangeSummary;
        approvers?: number;
      })
    | null;
}

function describe({ plan, run }: OpenRun, entry: Entry): PreviewedStep {
  const step = stepOf(plan, run, entry);

  return {
    stepName: step.id,
    title: titleOf(step),
    type: step.type,
    selectedOption: entry.context.option,
  };
}

function changesOf({ stepName }: Entry, intent: Intent | undefined): PreviewedChange[] {
  const changes = intent?.type === 'change' ? intent.changes : [];

  return changes.map((change) => ({ ...withoutUnreadValues(change, () => false), stepName }));
}

function stopOf(settings: Settings, open: OpenRun): Preview['stopsAt'] {
  if (hasEnded(open.run)) return null;

  const entry = currentEntry(open.run);
  const step = stepOf(open.plan, open.run, entry);
  const { error, reason } = entry.context;
  const stop = describe(open, entry);
  const wouldAskModel = step.ai && modeOf(step) === 'auto' && entry.phase === 'asking';

  if (error !== undefined) return { ...stop, reason: 'error', error };
  if (reason === OUTSIDE_CALL || wouldAskModel) return { ...stop, reason: 'outside-call' };
  if (entry.phase === 'paused') return { ...stop, reason: 'wait' };

  const { proposal, quorum } = questionOf(open, entry) ?? {};
  const { changes, changeSummary } = withSummary(settings, changesOf(entry, proposal));
  const proposedChanges = step.type === 'change' ? changes : undefined;

  return {
    ...stop,
    reason: 'person',
    proposed: changes[0],
    proposedChanges,
    changeSummary,
    approvers: quorum?.count,
  };
}

/** What the database would say to the change that a person is asked to confirm, unless they can still alter it. */
async function refusalOfProposal(rehearsal: Rehearsal): Promise<string | undefined> {
  const { open } = rehearsal;
  const { proposal, form } = questionOf(open, currentEntry(open.run)) ?? {};
  if (proposal?.type !== 'change' || Object.keys(form ?? {}).length > 0) return undefined;

  try {
    await rehearsal.tryWrites(proposal.writes);

    return undefined;
  } catch (error) {
    const { retryable, message } = toSafeError(error);
    if (retryable) throw error;

    return message;
  }
}

/** How a rehearsal stands. Its transaction must still be open. */
export async function previewOf(rehearsal: Rehearsal, onlooker: Onlooker): Promise<Preview> {
  const { settings } = rehearsal.core;
  const open = maskedRun(settings, onlooker, rehearsal.open);
  const { history } = open.run;
  const stop = stopOf(settings, open);
  const reason = await refusalOfProposal(rehearsal);
  const refusal =
    reason && errorAsSeen(runSightOf(settings, onlooker, rehearsal.open), rehearsal.entry, reason);
  const performedBy = (entry: Entry): Intent | undefined => {
    const { performed, intent } = open.data.steps[entry.stepIndex] ?? {};

    return performed ? intent : undefined;
  };

  const shown: Preview = {
    steps: history.map((entry) => describe(open, entry)),
    ...withSummary(
      settings,
      history.flatMap((entry) => changesOf(entry, performedBy(entry))),
    ),
    stopsAt: stop && refusal ? { ...stop, reason: 'error', error: refusal } : stop,
  };

  return withFilesNamed(shown, rehearsal.open.data);
}

/** The real interpreter and real writes, in a transaction that is rolled back. Nothing is stored. */
export function preview(
  core: Core,
  actor: Actor,
  plan: Plan,
  recordId: string,
  inputs: Facts,
): Promise<Preview> {
  return onRolledBackData(core, async (sandboxed) => {
    const rehearsal = new Rehearsal(sandboxed, { plan, user: actor.user, recordId, inputs });
    await advance(rehearsal);

    return previewOf(rehearsal, actor);
  });
}
