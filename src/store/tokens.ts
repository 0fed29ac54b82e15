import type { TokenKind, TokenScope } from '../vocabulary.ts';
import { type Sql, type Transaction, where } from './sql.ts';
import { toUser, USER_COLUMNS, type User, type UserRow } from './users.ts';

export interface Token {
  id: number;
  userId: number;
  kind: TokenKind;
  name: string | null;
  scopes: TokenScope[];
  createdAt: number;
  expiresAt: number | null;
  revokedAt: number | null;
  /** Who made it, if that was somebody other than its user, and not on the command line. */
  madeBy: number | null;
}

type TokenRow = Omit<Token, 'scopes'> & { scopes: string };

const COLUMNS = 'id, user_id, kind, name, scopes, created_at, expires_at, revoked_at, made_by';

function toToken(row: TokenRow): Token {
  return { ...row, scopes: JSON.parse(row.scopes) };
}

export async function insertToken(
  sql: Transaction,
  token: Omit<Token, 'id' | 'revokedAt'>,
  hash: string,
): Promise<Token> {
  const [row] = await sql.all<TokenRow>(
    `insert into tokens (user_id, kind, name, hash, scopes, created_at, expires_at, made_by)
     values (?, ?, ?, ?, ?, ?, ?, ?)
     returning ${COLUMNS}`,
    token.userId,
    token.kind,
    token.name,
    hash,
    JSON.stringify(token.scopes),
    token.createdAt,
    token.expiresAt,
    token.madeBy,
  );
  if (!row) throw new Error('The token was not stored');

  return toToken(row);
}

export interface Holder {
  user: User;
  token: Pick<Token, 'id' | 'kind' | 'name' | 'scopes' | 'madeBy'>;
}

type HolderRow = UserRow & Pick<TokenRow, 'kind' | 'name' | 'scopes' | 'madeBy'> & { tokenId: number };

const HOLDERS = `select ${USER_COLUMNS}, tokens.id as token_id, kind, name, scopes, made_by
  from tokens join users on users.id = tokens.user_id
  where revoked_at is null and disabled_at is null and (expires_at is null or expires_at > ?)`;
const HOLDER_OF_TOKEN = `${HOLDERS} and hash = ?`;
const HOLDER_OF_ACCESS_TOKEN = `${HOLDERS} and tokens.id =
  (select token_id from oauth_artifacts where model = 'AccessToken' and hash = ? and expires_at > ?)`;

function toHolder(row: HolderRow): Holder {
  const { tokenId: id, kind, name, scopes, madeBy } = row;

  return { user: toUser(row), token: { id, kind, name, scopes: JSON.parse(scopes), madeBy } };
}

export async function findHolderIfValid(sql: Sql, hash: string, now: number): Promise<Holder | undefined> {
  const [row] = await sql.all<HolderRow>(HOLDER_OF_TOKEN, now, hash);

  return row && toHolder(row);
}

/** An OAuth access token stands for the `assistant` token that its consent created. */
export async function findOAuthHolderIfValid(
  sql: Sql,
  hash: string,
  now: number,
): Promise<Holder | undefined> {
  const [row] = await sql.all<HolderRow>(HOLDER_OF_ACCESS_TOKEN, now, hash, now);

  return row && toHolder(row);
}

/** Sessions are left out. */
export async function listTokens(sql: Sql, filter: { id?: number; userId?: number } = {}): Promise<Token[]> {
  const { text, parameters } = where(
    ["kind <> 'session'"],
    ['id = ?', filter.id],
    ['user_id = ?', filter.userId],
  );
  const rows = await sql.all<TokenRow>(
    `select ${COLUMNS} from tokens where ${text} order by id desc`,
    ...parameters,
  );

  return rows.map(toToken);
}

export async function markTokenRevoked(sql: Transaction, id: number, now: number): Promise<void> {
  await sql.all('update tokens set revoked_at = ? where id = ? and revoked_at is null', now, id);
}

/** Assistants' connections too, but no session. Returns how many there were. */
export async function revokeTokensOf(sql: Transaction, userId: number, now: number): Promise<number> {
  const rows = await sql.all(
    "update tokens set revoked_at = ? where user_id = ? and kind <> 'session' and revoked_at is null returning id",
    now,
    userId,
  );

  return rows.length;
}

/** Nobody for a service user's token, which stands for no colleague. */
export async function findMakerOfToken(sql: Sql, id: number): Promise<number | null> {
  const [row] = await sql.all<Pick<Token, 'madeBy'>>(
    'select made_by from tokens join users on users.id = user_id where tokens.id = ? and is_service = 0',
    id,
  );

  return row?.madeBy ?? null;
}
