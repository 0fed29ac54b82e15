import { randomBytes } from 'node:crypto';
import {
  findLinkedUserId,
  linkIfCodeIsValid,
  type SlackAccount,
  saveLinkCode,
} from '../store/slack-links.ts';
import type { Transaction } from '../store/sql.ts';
import { findUserIfActive } from '../store/users.ts';
import type { Accounts } from './accounts.ts';
import type { Actor } from './actor.ts';
import { type Rechecker, rechecked } from './recheck.ts';
import { hashOfSecret } from './tokens.ts';

const CODE_MS = 600_000;

// The code goes from Countersign to Slack. A link that went the other way could be sent to a colleague to click.

function hashOfCode(code: string): string {
  return hashOfSecret(code.toUpperCase().replace(/[^0-9A-Z]/g, ''));
}

export async function issueLinkCode(
  transaction: Transaction,
  userId: number,
  now: number,
): Promise<{ code: string; expiresAt: number }> {
  const code = Array.from({ length: 4 }, () => randomBytes(2).toString('hex').toUpperCase()).join('-');
  const expiresAt = now + CODE_MS;
  await saveLinkCode(transaction, userId, hashOfCode(code), expiresAt);

  return { code, expiresAt };
}

/** False if the code is wrong, used or too old. */
export function linkWithCode(
  { store, activity, now }: Accounts,
  code: string,
  slack: SlackAccount,
): Promise<boolean> {
  return store.transaction(async (transaction) => {
    const userId = await linkIfCodeIsValid(transaction, hashOfCode(code), slack, now());
    if (userId === undefined) return false;

    await activity.write(
      transaction,
      { channel: 'slack', userId, client: null },
      { action: 'linkSlack', label: `linked the Slack account ${slack.accountName} (${slack.account})` },
    );

    return true;
  });
}

/** Nobody, unless the account is linked to a user who is enabled. `client` is the Slack channel. */
export async function actorOfSlackAccount(
  site: Rechecker,
  account: string,
  client: string | null,
): Promise<Actor | undefined> {
  const userId = await findLinkedUserId(site.store, account);
  const user = userId === undefined ? undefined : await findUserIfActive(site.store, userId, null);

  return (
    user && rechecked(site, { user, credential: 'none', tokenId: null, scopes: [], client, channel: 'slack' })
  );
}
