import { parseDate } from '@internationalized/date';
import type { z } from 'zod';
import { normalEmail } from '../../access/accounts.ts';
import type { Settings } from '../../config/settings.ts';
import { CountersignError } from '../../errors.ts';
import type { RunState } from '../../machine/run.ts';
import { meaningsOf } from '../../runs/search.ts';
import type { RunFilter } from '../../store/run-filter.ts';
import { findUserByEmail } from '../../store/users.ts';
import { beginningOf } from '../../tasks/present-row.ts';
import { WIRE_STATES } from '../declared/run-shapes.ts';
import type { runFilter } from '../declared/runs.ts';
import type { Request } from '../handler.ts';

type Given = z.output<typeof runFilter>;

const NOBODY = 0;

/** The times that the ends of a period stand for. */
export function spanOf(
  { timeZone = 'UTC' }: Pick<Settings, 'timeZone'>,
  { from, to }: Pick<Given, 'from' | 'to'>,
): Pick<RunFilter, 'after' | 'until'> {
  const isTime = (text: string): boolean => text.includes('T');
  const midnight = (day: string, days = 0): number => parseDate(day).add({ days }).toDate(timeZone).getTime();
  const after = from === undefined ? undefined : (isTime(from) ? Date.parse(from) : midnight(from)) - 1;
  const until = to === undefined ? undefined : isTime(to) ? Date.parse(to) : midnight(to, 1) - 1;
  if (after !== undefined && until !== undefined && until <= after)
    throw new CountersignError('invalid_input', 'The period must not begin after it ends.');

  return { after, until };
}

/** For `me`, an id or an email address. */
export async function userIdOf({ core, actor }: Request, named: string): Promise<number> {
  if (named === 'me') return actor.user.id;
  if (/^\d{1,15}$/.test(named)) return Number(named);
  if (!named.includes('@'))
    throw new CountersignError('invalid_input', 'Name a user by their email address, or as "me".');

  return (await findUserByEmail(core.store, normalEmail(named)))?.id ?? NOBODY;
}

/** It does not confine the runs to those that are near the caller. */
export async function readRunFilter(request: Request, given: Given): Promise<RunFilter> {
  const { core, actor } = request;
  const { collectionName: collection, runState, startedBy, search, from, to, ...asGiven } = given;
  const { after, until } = spanOf(core.settings, { from, to });
  const beginning =
    collection === undefined || given.recordId === undefined
      ? undefined
      : await beginningOf(core, { collection, id: given.recordId });

  return {
    ...asGiven,
    collection,
    after: beginning ? Math.max(beginning.at, after ?? 0) : after,
    until,
    state: (Object.keys(WIRE_STATES) as RunState[]).find((state) => WIRE_STATES[state] === runState),
    userId: startedBy === undefined ? undefined : await userIdOf(request, String(startedBy)),
    search: search === undefined ? undefined : await meaningsOf(core, actor, search),
  };
}
