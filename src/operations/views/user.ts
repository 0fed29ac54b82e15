import type { z } from 'zod';
import type { Parts } from '../../core/core.ts';
import { findPasswordHash } from '../../store/sign-in.ts';
import type { User } from '../../store/users.ts';
import type { user as userShape } from '../declared/people.ts';

export async function userViewOf(core: Parts<'store'>, user: User): Promise<z.input<typeof userShape>> {
  return {
    ...user,
    disabled: user.disabledAt !== null,
    hasPassword: (await findPasswordHash(core.store, user.id)) !== undefined,
  };
}
