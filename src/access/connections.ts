import { authorOf } from '../audit/log.ts';
import type { Transaction } from '../store/sql.ts';
import { listTokens, markTokenRevoked, type Token } from '../store/tokens.ts';
import type { TokenScope } from '../vocabulary.ts';
import type { Accounts } from './accounts.ts';
import { type Actor, assertStillActive } from './actor.ts';
import { issueToken } from './tokens.ts';

export interface Consent {
  assistant: string;
  /** Where the authorization code goes. */
  destination: string;
  scopes: TokenScope[];
}

/**
 * A connection is an `assistant` token whose own secret nobody holds. OAuth tokens resolve to it, so listing and
 * revoking it work as for any token.
 */
export async function connectAssistant(
  accounts: Accounts,
  transaction: Transaction,
  actor: Actor,
  { assistant, destination, scopes }: Consent,
): Promise<Token> {
  const now = accounts.now();
  const expiresAt = now + accounts.settings.mcp.tokenTtl.refreshTokenSeconds * 1000;
  await assertStillActive(transaction, actor);

  const { token } = await issueToken(
    transaction,
    { userId: actor.user.id, kind: 'assistant', name: assistant, scopes, expiresAt },
    now,
  );
  await accounts.activity.write(transaction, authorOf(actor), {
    action: 'connectAssistant',
    label: `connected the assistant "${assistant}" at ${destination} as token ${token.id}, with ${scopes.join(', ')}`,
  });

  return token;
}

/** For an ending that comes from the assistant's side. `why` completes "…, because". */
export function disconnectAssistant(accounts: Accounts, tokenId: number, why: string): Promise<void> {
  return accounts.store.transaction(async (transaction) => {
    const [token] = await listTokens(transaction, { id: tokenId });
    if (!token || token.revokedAt !== null) return;

    await markTokenRevoked(transaction, tokenId, accounts.now());
    await accounts.activity.write(
      transaction,
      { channel: 'mcp', userId: token.userId, client: token.name },
      {
        action: 'disconnectAssistant',
        label: `had the assistant "${token.name}" (token ${tokenId}) disconnected, because ${why}`,
      },
    );
  });
}
