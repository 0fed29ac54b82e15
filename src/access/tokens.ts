import { hash, randomBytes } from 'node:crypto';
import type { Sql, Transaction } from '../store/sql.ts';
import {
  findHolderIfValid,
  findOAuthHolderIfValid,
  type Holder,
  insertToken,
  type Token,
} from '../store/tokens.ts';
import { type Channel, DEFAULT_SCOPES, type TokenKind, type TokenScope } from '../vocabulary.ts';
import { type Actor, refusedIdentity } from './actor.ts';

const CHANNEL_BY_KIND: Record<TokenKind, Channel> = {
  assistant: 'mcp',
  webhook: 'webhook',
  api: 'api',
  scim: 'api',
  session: 'web',
};

export interface TokenRequest {
  userId: number;
  kind: TokenKind;
  name?: string;
  scopes?: TokenScope[];
  expiresAt?: number;
  madeBy?: number;
}

/** A token is 256 random bits, so a fast hash is enough. */
export function hashOfSecret(secret: string): string {
  return hash('sha256', secret, 'base64url');
}

export async function issueToken(
  sql: Transaction,
  request: TokenRequest,
  now: number,
): Promise<{ token: Token; secret: string }> {
  const { userId, kind, name = null, expiresAt = null, madeBy = null } = request;
  const secret = `cs_${kind}_${randomBytes(32).toString('base64url')}`;
  const scopes = kind === 'webhook' || kind === 'scim' ? [] : (request.scopes ?? [...DEFAULT_SCOPES]);
  const token = await insertToken(
    sql,
    { userId, kind, name, scopes, createdAt: now, expiresAt, madeBy },
    hashOfSecret(secret),
  );

  return { token, secret };
}

export function actorOf({ user, token }: Holder): Actor {
  const { id: tokenId, kind: credential, scopes, name: client } = token;
  const madeBy = token.madeBy ?? undefined;

  return { user, credential, tokenId, madeBy, scopes, client, channel: CHANNEL_BY_KIND[credential] };
}

/** An OAuth token is 256 bits and nothing more, where any other has a prefix as well. */
export function isOAuthToken(secret: string | undefined): boolean {
  return secret?.length === 43;
}

export async function authenticate(sql: Sql, secret: string | undefined, now: number): Promise<Actor> {
  const findHolder = isOAuthToken(secret) ? findOAuthHolderIfValid : findHolderIfValid;
  const holder = secret && (await findHolder(sql, hashOfSecret(secret), now));
  if (!holder) throw refusedIdentity();

  return actorOf(holder);
}
