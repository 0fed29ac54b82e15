import { SYSTEM } from '../../audit/log.ts';
import type { Core, Parts } from '../../core.ts';
import { toSafeError } from '../../errors.ts';
import { insertNotice, noticeForInbox } from '../../notices/notice.ts';
import {
  listTriggerStates,
  noteError,
  restUntil,
  setFailing,
  type TriggerState,
} from '../../store/trigger-states.ts';
import { findWorkflow } from '../../store/workflows.ts';
import { WorkUnderWay } from '../../under-way.ts';
import { followSchedule } from './schedule.ts';
import { followWatch } from './watch.ts';
import { workOff } from './work-off.ts';

const REST_AFTER_ERROR_MS = 10_000;

/** Its inbox and the log are told when it begins to fail, and not at every try. */
async function reportFailure(core: Core, state: TriggerState, error: unknown): Promise<void> {
  const { message, cause } = toSafeError(error);
  const { workflowId, type } = state;
  core.log.warn({ err: cause, workflowId, trigger: type }, `A trigger failed: ${message}`);

  await core.store.transaction(async (transaction) => {
    await noteError(transaction, state, message, core.now());
    await restUntil(transaction, state, core.now() + REST_AFTER_ERROR_MS);
    if (!(await setFailing(transaction, state, true))) return;

    const workflow = await findWorkflow(transaction, workflowId);
    const inbox = workflow?.triggers.fallbackInbox;
    const label = `found the ${type} of the workflow "${workflow?.name}" failing`;
    const text = `${workflow?.name}: its ${type} is failing, and starts no runs.`;
    const link = `${core.url()}/workflows/${workflowId}`;

    await core.activity.write(transaction, SYSTEM, {
      action: 'triggerFailed',
      status: 'failed',
      label,
      detail: message,
    });
    if (inbox) await insertNotice(core, transaction, noticeForInbox(core.settings, inbox, { text, link }));
  });
}

/** Says whether more can follow at once. */
async function takeRound(core: Core, state: TriggerState): Promise<boolean> {
  if (!state.isOn || (state.resumeAt ?? 0) > core.now()) return false;

  try {
    const hasLooked = await (state.type === 'schedule'
      ? followSchedule(core, state)
      : followWatch(core, state));
    const hasMore = (hasLooked || state.hasFirings) && (await workOff(core, state));
    if (state.isFailing && (hasLooked || hasMore))
      await core.store.transaction((transaction) => setFailing(transaction, state, false));

    return hasMore;
  } catch (error) {
    await reportFailure(core, state, error);

    return false;
  }
}

async function follow(core: Core, first: TriggerState): Promise<void> {
  for (let state: TriggerState | undefined = first; state && (await takeRound(core, state)); ) {
    const states = core.draining.aborted ? [] : await listTriggerStates(core.store, first.workflowId);
    state = states.find(({ type }) => type === first.type);
  }
}

const underWay = new WorkUnderWay('A trigger could not be followed');

/** Each trigger works by itself, so a slow segment or a long backlog delays no other. */
export async function followTriggers(core: Core): Promise<void> {
  for (const state of await listTriggerStates(core.store))
    underWay.begin(core, `${state.workflowId}:${state.type}`, () => follow(core, state));
}

/** A trigger that has just been switched on takes its first look before anybody is told that it is on. */
export async function beginNewTriggers(core: Core, workflowId?: string): Promise<void> {
  for (const state of await listTriggerStates(core.store, workflowId)) {
    if (state.basis === null) await takeRound(core, state);
  }
}

export function finishTriggers(core: Parts<'store'>): Promise<void> {
  return underWay.finish(core);
}
