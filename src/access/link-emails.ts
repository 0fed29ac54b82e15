import { randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import { authorOf } from '../audit/log.ts';
import { reasonOf, sendEmail } from '../mail.ts';
import { markLinkShown } from '../store/links.ts';
import type { User } from '../store/users.ts';
import type { Actor } from './actor.ts';
import { type IssuedLink, issueLink, type Site } from './links.ts';

const TIMEOUT_MS = 10_000;

const INVITATION = {
  subject: 'Your invitation to Countersign',
  opening: 'You have been invited to Countersign. Choose your password here:',
  closing: 'If you did not expect this, ignore it.',
};
const RESET = {
  subject: 'Choose a new password for Countersign',
  opening: 'A new password was asked for your Countersign account. Choose it here:',
  closing: 'If you ignore this, your password stays as it is.',
};
const EXPIRED_INVITATION = {
  subject: 'Your invitation to Countersign has expired',
  text: 'A password was asked for your Countersign account, but your invitation has expired. Ask an admin to renew it.\n\nIf you did not expect this, ignore it.\n',
};

export type MailingSite = Site & { log: Logger };

/** Sent at once and never queued, since the store must not hold a link's secret. Nothing, without a mail server. */
async function emailNow(
  site: MailingSite,
  user: User,
  { subject, text }: { subject: string; text: string },
): Promise<'sent' | 'failed' | undefined> {
  if (!site.settings.email) return undefined;

  const delivery = await sendEmail(
    site.settings.email,
    { to: [user.email], subject, text, key: randomUUID() },
    TIMEOUT_MS,
  );
  if (delivery.kind === 'sent') return 'sent';

  site.log.warn(
    { err: delivery.cause, reason: reasonOf(delivery), userId: user.id },
    'A password link could not be emailed',
  );

  return 'failed';
}

export function emailLink(site: MailingSite, user: User, link: IssuedLink): ReturnType<typeof emailNow> {
  const { subject, opening, closing } = link.purpose === 'invitation' ? INVITATION : RESET;
  const until = new Date(link.expiresAt).toUTCString();
  const text = `${opening}\n\n${link.url}\n\nThe link works once, until ${until}. ${closing}\n`;

  return emailNow(site, user, { subject, text });
}

export async function emailExpiredInvitation(site: MailingSite, user: User): Promise<void> {
  await emailNow(site, user, EXPIRED_INVITATION);
}

/**
 * Whoever holds a link can become its user, so the store notes which one an admin is shown, and that is never one
 * that was emailed. An invitation that only the admin can pass on is not noted: there is no other way in.
 */
export async function passLinkOn(
  site: MailingSite,
  admin: Actor,
  user: User,
  link: IssuedLink,
): Promise<{ url: string; email?: 'sent' | 'failed' }> {
  const { purpose } = link;
  const email = await emailLink(site, user, link);
  if (purpose === 'invitation' && email !== 'sent') return { url: link.url, email };

  return site.store.transaction(async (transaction) => {
    const shown =
      email === 'sent'
        ? await issueLink(site, transaction, authorOf(admin), { purpose, userId: user.id })
        : link;
    await markLinkShown(transaction, shown.hash, admin.madeBy ?? admin.user.id);

    return { url: shown.url, email };
  });
}
