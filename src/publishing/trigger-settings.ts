import { isDeepStrictEqual } from 'node:util';
import type { Actor } from '../access/actor.ts';
import { type Author, authorOf } from '../audit/log.ts';
import { inboxesOf } from '../config/settings.ts';
import type { Parts } from '../core.ts';
import { AUTOMATED_TRIGGERS, type Triggers } from '../definition/triggers/all.ts';
import type { Values } from '../definition/value.ts';
import { CountersignError } from '../errors.ts';
import { oweRunsToPassedOver } from '../store/firings.ts';
import { lock } from '../store/migrate.ts';
import { listRuntimes } from '../store/runtimes.ts';
import type { Transaction } from '../store/sql.ts';
import { listTriggerStates, noteFired } from '../store/trigger-states.ts';
import { findWorkflow, type StoredWorkflow, updateTriggers } from '../store/workflows.ts';
import { withCheckedOptions } from './trigger-options.ts';

export function unknownWorkflow(): CountersignError {
  return new CountersignError('not_found', 'There is no such workflow.');
}

/** Runs `change` on the workflow as it is stored now, with other changes to workflows held back. */
export function changeWorkflow<Result>(
  core: Parts<'store'>,
  id: string,
  change: (transaction: Transaction, stored: StoredWorkflow) => Promise<Result>,
): Promise<Result> {
  return core.store.transaction(async (transaction) => {
    await lock(transaction, 'workflows');
    const stored = await findWorkflow(transaction, id.toLowerCase());
    if (!stored) throw unknownWorkflow();

    return change(transaction, stored);
  });
}

/** A watch that is told only later to take the records that were there already has passed them over by then. */
async function catchUpWatch(
  transaction: Transaction,
  workflowId: string,
  { watch }: Triggers,
  now: number,
): Promise<void> {
  if (typeof watch !== 'object' || !watch.existing) return;

  const state = (await listTriggerStates(transaction, workflowId)).find(({ type }) => type === 'watch');
  if (
    state?.type === 'watch' &&
    !state.options.existing &&
    (await oweRunsToPassedOver(transaction, state, now))
  )
    await noteFired(transaction, state, now);
}

export async function saveTriggers(
  core: Parts<'activity' | 'now'>,
  transaction: Transaction,
  author: Author,
  stored: StoredWorkflow,
  triggers: Triggers,
): Promise<void> {
  const before: Values = {};
  const after: Values = {};

  for (const key of Object.keys(triggers) as (keyof Triggers)[]) {
    const value = triggers[key];
    if (value === undefined || isDeepStrictEqual(value, stored.triggers[key])) continue;

    before[key] = stored.triggers[key];
    after[key] = value;
  }
  if (Object.keys(after).length === 0) return;

  await catchUpWatch(transaction, stored.id, triggers, core.now());
  await updateTriggers(transaction, stored.id, triggers);
  await core.activity.write(transaction, author, {
    action: 'updateTriggers',
    label: `changed the triggers of the workflow "${stored.name}"`,
    changes: [{ collection: '', before, after }],
  });
}

export function setTriggers(
  core: Parts<'settings' | 'store' | 'database' | 'activity' | 'now'>,
  actor: Actor,
  id: string,
  triggers: Triggers,
): Promise<void> {
  return changeWorkflow(core, id, async (transaction, stored) => {
    const inboxes = inboxesOf(core.settings);
    if (triggers.fallbackInbox && !inboxes.includes(triggers.fallbackInbox)) {
      const message = `There is no inbox "${triggers.fallbackInbox}". The inboxes are: ${inboxes.join(', ')}.`;
      throw new CountersignError('unprocessable', message);
    }

    if (AUTOMATED_TRIGGERS.some((type) => triggers[type] && !stored.triggers[type])) {
      const { fallbackInbox = stored.triggers.fallbackInbox } = triggers;
      if (fallbackInbox === null || !inboxes.includes(fallbackInbox)) {
        throw new CountersignError(
          'unprocessable',
          'Choose a fallback inbox before switching this trigger on.',
        );
      }
      if ((await listRuntimes(transaction)).length === 0) {
        throw new CountersignError('unprocessable', 'Start a runtime before switching this trigger on.');
      }
    }

    const checked = await withCheckedOptions(core, transaction, stored, triggers);
    await saveTriggers(core, transaction, authorOf(actor), stored, checked);
  });
}
