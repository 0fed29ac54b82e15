import { CountersignError } from '../errors.ts';
import type { Sql } from '../store/sql.ts';
import { findUserIfActive, type User } from '../store/users.ts';
import type { Channel, TokenKind, TokenScope } from '../vocabulary.ts';

/** Who is calling, with what, and through which door. */
export interface Actor {
  user: User;
  /** A schedule or a watch has none, and nor has a person for whom Slack vouches. */
  credential: TokenKind | 'none';
  tokenId: number | null;
  /** Set if somebody else made the token, and so has seen it. */
  madeBy?: number;
  scopes: TokenScope[];
  /** The assistant's or the token's name, for the activity log. */
  client: string | null;
  channel: Channel;
}

/** Whatever comes through the MCP tools is an assistant's doing, whichever credential it carries. */
export function isAssistant(actor: Actor): boolean {
  return actor.channel === 'mcp';
}

export function refusedIdentity(): CountersignError {
  return new CountersignError('unauthenticated', 'The token is missing, unknown, expired or revoked.');
}

export async function assertStillActive(sql: Sql, actor: Actor): Promise<void> {
  if (!(await findUserIfActive(sql, actor.user.id, actor.tokenId))) throw refusedIdentity();
}

/** What a person asked for in the web app outlives their signing out. What a token asked for dies with it. */
export function lastingTokenOf({ credential, tokenId }: Actor): number | null {
  return credential === 'session' ? null : tokenId;
}
