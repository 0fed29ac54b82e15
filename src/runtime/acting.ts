import { type Core, recordsFor } from '../core/core.ts';
import { CountersignError } from '../errors.ts';
import type { Run } from '../store/runs.ts';
import { findUserIfActive } from '../store/users.ts';
import type { Situation } from './step-context.ts';

/** Looked up at every step, so a changed role, a disabled user and a revoked token hold from the next one. */
export async function actingFor(core: Core, run: Run): Promise<Pick<Situation, 'user' | 'records'>> {
  const user = await findUserIfActive(core.store, run.actingUserId, run.tokenId);
  if (!user) {
    throw new CountersignError(
      'forbidden',
      'The user that this run acts as is disabled, or their token was revoked.',
    );
  }

  return { user, records: recordsFor(core, user, 'workflow') };
}
