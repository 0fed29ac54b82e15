import type { z } from 'zod';
import { usesSingleSignOn } from '../../access/password-rules.ts';
import type { Parts } from '../../core.ts';
import { findDisabling } from '../../store/disabling.ts';
import { findInvitationState } from '../../store/links.ts';
import { findSecondFactor } from '../../store/second-factors.ts';
import { findPasswordHash } from '../../store/sign-in.ts';
import { teamsOf, type User } from '../../store/users.ts';
import type { user as userShape } from '../declared/people.ts';

export async function userViewOf(
  core: Parts<'settings' | 'store' | 'now'>,
  user: User,
): Promise<z.input<typeof userShape>> {
  const { isShutOut, lapse } = await findDisabling(core.store, user.id);

  return {
    ...user,
    teams: teamsOf(user),
    disabled: user.disabledAt !== null,
    disabledBecause: [...(isShutOut ? ['admin' as const] : []), ...(lapse ? [lapse] : [])],
    hasPassword: (await findPasswordHash(core.store, user.id)) !== undefined,
    invitation: await findInvitationState(core.store, user.id, core.now()),
    hasSecondFactor: (await findSecondFactor(core.store, user.id)) !== undefined,
    usesSingleSignOn: await usesSingleSignOn(core.settings, core.store, user),
  };
}
