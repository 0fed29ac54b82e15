import type { Settings } from '../config/settings.ts';
import { issuerOf } from '../config/sign-in-settings.ts';
import { CountersignError } from '../errors.ts';
import { findDirectoryUser } from '../store/directory.ts';
import { hasIdentityAt } from '../store/identities.ts';
import { findPasswordHash } from '../store/sign-in.ts';
import type { Sql } from '../store/sql.ts';
import type { User } from '../store/users.ts';

export function assertPasswordsOn({ signIn }: Settings): void {
  if (signIn.passwords) return;

  throw new CountersignError(
    'forbidden',
    'Passwords are switched off in the settings. Everybody signs in through the identity provider.',
  );
}

export function assertNotService(user: User): void {
  if (user.isService)
    throw new CountersignError('conflict', 'A service user cannot sign in, and so has no password.');
}

/** Also somebody whom SCIM has made, before their first sign-in. */
export async function usesSingleSignOn({ signIn }: Settings, sql: Sql, user: User): Promise<boolean> {
  if (!signIn.oidc) return false;
  if (await hasIdentityAt(sql, issuerOf(signIn.oidc), user.id)) return true;

  return (
    (await findDirectoryUser(sql, { userId: user.id })) !== undefined &&
    !(await findPasswordHash(sql, user.id))
  );
}

/** A password would let a user of the identity provider stay after the provider has let them go. */
export async function assertMayHavePassword(settings: Settings, sql: Sql, user: User): Promise<void> {
  assertPasswordsOn(settings);
  assertNotService(user);
  if (await usesSingleSignOn(settings, sql, user))
    throw new CountersignError(
      'conflict',
      `${user.email} signs in through the identity provider, and has no password.`,
    );
}
