import type { z } from 'zod';
import { describeSchedule } from '../../config/schedule-words.ts';
import type { Parts } from '../../core.ts';
import { countFirings } from '../../store/firings.ts';
import { listTriggerStates } from '../../store/trigger-states.ts';
import type { workflow } from '../declared/workflows.ts';
import { isoTime } from './page.ts';

type Standings = NonNullable<z.input<typeof workflow>['standings']>;

/** How the workflow's schedule and watch stand, where it has been given one. */
export async function standingsOf(
  { store, settings }: Parts<'store' | 'settings'>,
  workflowId: string,
): Promise<Standings> {
  const entries = (await listTriggerStates(store, workflowId)).map(async (state) => [
    state.type,
    {
      options: state.options,
      when: state.type === 'schedule' ? describeSchedule(settings, state.options) : undefined,
      nextAt: state.isOn ? isoTime(state.nextAt) : null,
      lastFiredAt: isoTime(state.firedAt),
      owedRuns: await countFirings(store, state),
      isFailing: state.isOn && state.isFailing,
      lastError: state.error,
      lastErrorAt: isoTime(state.errorAt),
    },
  ]);

  return Object.fromEntries(await Promise.all(entries));
}
