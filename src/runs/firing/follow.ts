import { SYSTEM } from '../../audit/log.ts';
import type { Core, Parts } from '../../core.ts';
import { toSafeError } from '../../errors.ts';
import { insertNotice, noticeForInbox } from '../../notices/notice.ts';
import type { Store } from '../../store/sql.ts';
import {
  listTriggerStates,
  noteError,
  restUntil,
  setFailing,
  type TriggerState,
} from '../../store/trigger-states.ts';
import { findWorkflow } from '../../store/workflows.ts';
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

/** By store, the work that each trigger has under way. */
const underWay = new WeakMap<Store, Map<string, Promise<void>>>();

/** Each trigger works by itself, so a slow segment or a long backlog delays no other. */
export async function followTriggers(core: Core): Promise<void> {
  const working = underWay.get(core.store) ?? new Map<string, Promise<void>>();
  underWay.set(core.store, working);

  for (const state of await listTriggerStates(core.store)) {
    const name = `${state.workflowId}:${state.type}`;
    if (working.has(name)) continue;

    const work = follow(core, state).catch((err: unknown) =>
      core.log.warn({ err }, 'A trigger could not be followed'),
    );
    working.set(
      name,
      work.finally(() => working.delete(name)),
    );
  }
}

/** A trigger that has just been switched on takes its first look before anybody is told that it is on. */
export async function beginNewTriggers(core: Core, workflowId?: string): Promise<void> {
  for (const state of await listTriggerStates(core.store, workflowId)) {
    if (state.basis === null) await takeRound(core, state);
  }
}

export async function finishTriggers({ store }: Parts<'store'>): Promise<void> {
  await Promise.all(underWay.get(store)?.values() ?? []);
}
