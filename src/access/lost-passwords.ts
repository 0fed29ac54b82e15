import { type Author, SYSTEM } from '../audit/log.ts';
import { CountersignError } from '../errors.ts';
import { deleteLinksOf, findInvitationState } from '../store/links.ts';
import { findPasswordHash } from '../store/sign-in.ts';
import { findUserByEmail, type User } from '../store/users.ts';
import { normalEmail } from './accounts.ts';
import { attempts, countAttempt } from './attempts.ts';
import { emailExpiredInvitation, emailLink, type MailingSite } from './link-emails.ts';
import { type IssuedLink, issueLink, type Site } from './links.ts';
import { assertNotService, assertPasswordsOn, usesSingleSignOn } from './password-rules.ts';

/** Earlier links stay, or a stranger's request could undo the one that an admin has just passed on. */
async function emailResetLink(site: MailingSite, email: string): Promise<void> {
  const user = await findUserByEmail(site.store, email);
  if (!user || user.isService || user.disabledAt !== null) return;

  const purpose = (await findPasswordHash(site.store, user.id)) ? 'reset' : 'invitation';
  if (purpose === 'invitation') {
    const invitation = await findInvitationState(site.store, user.id, site.now());
    // Anybody else without a password was not meant to have one, or no longer is.
    if (!invitation || (await usesSingleSignOn(site.settings, site.store, user))) return;
    if (invitation === 'expired') return emailExpiredInvitation(site, user);
  }

  const link = await site.store.transaction((transaction) =>
    issueLink(site, transaction, SYSTEM, { purpose, userId: user.id }),
  );
  await emailLink(site, user, link);
}

export async function requestPasswordReset(site: MailingSite, email: string, address: string): Promise<void> {
  assertPasswordsOn(site.settings);
  if (!site.settings.email)
    throw new CountersignError('conflict', 'This server sends no email. Ask an admin for a reset link.');

  const account = normalEmail(email);
  await countAttempt(site, [
    attempts('reset', `address ${address}`, 20),
    attempts('reset', `account ${account}`, 3),
  ]);

  // After the answer, so that neither its time nor a failure tells which accounts exist.
  setImmediate(() =>
    emailResetLink(site, account).catch((err: unknown) =>
      site.log.warn({ err }, 'A reset link could not be made'),
    ),
  );
}

/** The one link that gets past a second factor and an identity provider. Only the command line makes it. */
export function createRecoveryLink(site: Site, author: Author, user: User): Promise<IssuedLink> {
  assertPasswordsOn(site.settings);
  assertNotService(user);
  if (user.disabledAt !== null)
    throw new CountersignError('conflict', `${user.email} is disabled. Run "user enable" first.`);

  return site.store.transaction(async (transaction) => {
    await deleteLinksOf(transaction, user.id);

    return issueLink(site, transaction, author, { purpose: 'recovery', userId: user.id });
  });
}
