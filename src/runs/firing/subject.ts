import { fillFilter, own } from '../../access/grants.ts';
import { type Parts, recordsFor } from '../../core.ts';
import type { Filter } from '../../definition/filter.ts';
import { CountersignError } from '../../errors.ts';
import type { Plan } from '../../machine/run.ts';
import { requireServiceUser } from '../../publishing/trigger-options.ts';
import type { TriggerState } from '../../store/trigger-states.ts';
import type { User } from '../../store/users.ts';

/** What a schedule or a watch starts, as whom, and on which records. */
export interface Subject {
  plan: Plan;
  user: User;
  /** Absent for a workflow with no collection. */
  segment?: Filter;
}

export async function subjectOf(
  core: Parts<'settings' | 'store' | 'plans' | 'now'>,
  state: TriggerState,
): Promise<Subject> {
  const plan = await core.plans.of(state);
  const user = await requireServiceUser(core.store, state.options.runAs);
  const { collection } = plan.workflow;
  const { segment: name } = state.options;
  if (collection === '' && name === undefined) return { plan, user };

  const segment = own(own(core.settings.collections, collection)?.segments ?? {}, name ?? '');
  if (segment) return { plan, user, segment: fillFilter(segment, user, core.now()) };

  throw new CountersignError('unprocessable', `"${collection}" has no segment "${name ?? ''}".`);
}

/** As far as the service user's role may read them, in the order of their ids. */
export function idsInSegment(
  core: Parts<'settings' | 'database' | 'now'>,
  { plan, user, segment }: Subject,
): Promise<string[]> {
  return recordsFor(core, user).ids(plan.workflow.collection, { within: segment });
}
