import type { z } from 'zod';
import { normalEmail } from '../../access/accounts.ts';
import { describeSchedule } from '../../config/schedule-words.ts';
import type { Parts } from '../../core.ts';
import type { Workflow } from '../../definition/workflow.ts';
import type { Plan } from '../../machine/run.ts';
import { whyNotRunAs } from '../../publishing/trigger-options.ts';
import { countFirings } from '../../store/firings.ts';
import { listTriggerStates, type TriggerState } from '../../store/trigger-states.ts';
import { findUserByEmail } from '../../store/users.ts';
import type { workflow } from '../declared/workflows.ts';
import { isoTime } from './page.ts';

type Reader = Parts<'store' | 'settings' | 'now'>;
type Standings = NonNullable<z.input<typeof workflow>['standings']>;

/** Why a trigger may start fewer runs than its options lead one to expect. */
async function warningOf(
  core: Reader,
  { options: { runAs, segment } }: TriggerState,
  definition: Workflow,
): Promise<string | undefined> {
  const { segments = [] } = definition;
  const user = await findUserByEmail(core.store, normalEmail(runAs));
  const whyNot = user && whyNotRunAs(core, user, definition);
  if (whyNot || segment === undefined || segments.length === 0 || segments.includes(segment)) return whyNot;

  const allowed = segments.map((name) => `"${name}"`).join(' or ');

  return `This workflow runs only on records in ${allowed}. A record in "${segment}" gets no run unless it is there too.`;
}

/** How the workflow's schedule and watch stand, where it has been given one. */
export async function standingsOf(
  core: Reader,
  { workflowId, workflow: definition }: Plan,
): Promise<Standings> {
  const { store, settings } = core;
  const entries = (await listTriggerStates(store, workflowId)).map(async (state) => [
    state.type,
    {
      options: state.options,
      when: state.type === 'schedule' ? describeSchedule(settings, state.options) : undefined,
      nextAt: state.isOn ? isoTime(state.nextAt) : null,
      lastFiredAt: isoTime(state.firedAt),
      owedRuns: await countFirings(store, state),
      isFailing: state.isOn && state.isFailing,
      warning: state.isOn ? await warningOf(core, state, definition) : undefined,
      lastError: state.error,
      lastErrorAt: isoTime(state.errorAt),
    },
  ]);

  return Object.fromEntries(await Promise.all(entries));
}
