import type { z } from 'zod';
import type { Parts } from '../../core.ts';
import { listActivity } from '../../store/activity.ts';
import type { runDetail } from '../declared/runs.ts';
import { isoTime } from './page.ts';
import type { People } from './run.ts';

const ACTIONS = ['answerStep', 'declineStep', 'retryStep', 'markStepDone', 'reviseStep', 'abortRun'];
const MAX_SHOWN = 200;

/** A reason can quote the records, so it is only for somebody who `mayReadAll` that the run has read. */
export async function interventionsIn(
  { store }: Parts<'store'>,
  runId: number,
  people: People,
  mayReadAll: boolean,
): Promise<z.input<typeof runDetail>['interventions']> {
  const entries = await listActivity(store, { runId, actions: ACTIONS }, MAX_SHOWN);
  const shown = entries
    .filter(({ status }) => status === 'completed')
    .map(async ({ id, createdAt, userId, channel, client, label, detail }) => ({
      id,
      at: isoTime(createdAt),
      by: await people(userId),
      client: channel === 'mcp' ? (client ?? 'An assistant') : undefined,
      label,
      reason: mayReadAll ? (detail ?? undefined) : undefined,
    }));

  return (await Promise.all(shown)).reverse();
}
