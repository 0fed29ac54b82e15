import type { Sql, Transaction } from './sql.ts';

/** A client, an authorization request, a grant, a code or a token, known by the hash of its id. */
export interface ArtifactKey {
  model: string;
  hash: string;
}

export interface Artifact extends ArtifactKey {
  payload: string;
  /** The connection that it belongs to, and ends with. */
  tokenId: number | null;
  expiresAt: number;
}

export async function upsertArtifact(sql: Transaction, artifact: Artifact): Promise<void> {
  await sql.all(
    `insert into oauth_artifacts (model, hash, payload, token_id, expires_at) values (?, ?, ?, ?, ?)
     on conflict (model, hash) do update set payload = excluded.payload, expires_at = excluded.expires_at`,
    artifact.model,
    artifact.hash,
    artifact.payload,
    artifact.tokenId,
    artifact.expiresAt,
  );
}

export async function findArtifactIfLive(
  sql: Sql,
  { model, hash }: ArtifactKey,
  now: number,
): Promise<{ payload: string; consumedAt: number | null } | undefined> {
  const [row] = await sql.all<{ payload: string; consumedAt: number | null }>(
    `select payload, consumed_at from oauth_artifacts as artifacts left join tokens on tokens.id = token_id
     where model = ? and artifacts.hash = ? and artifacts.expires_at > ?
       and revoked_at is null and (tokens.expires_at is null or tokens.expires_at > ?)`,
    model,
    hash,
    now,
    now,
  );

  return row;
}

/** True for exactly one caller. */
export async function consumeIfUnused(sql: Transaction, key: ArtifactKey, now: number): Promise<boolean> {
  const rows = await sql.all(
    'update oauth_artifacts set consumed_at = ? where model = ? and hash = ? and consumed_at is null returning hash',
    now,
    key.model,
    key.hash,
  );

  return rows.length > 0;
}

export async function keepArtifactUntil(sql: Transaction, key: ArtifactKey, until: number): Promise<void> {
  await sql.all(
    'update oauth_artifacts set expires_at = ? where model = ? and hash = ? and expires_at < ?',
    until,
    key.model,
    key.hash,
    until,
  );
}

export async function deleteArtifact(sql: Transaction, { model, hash }: ArtifactKey): Promise<void> {
  await sql.all('delete from oauth_artifacts where model = ? and hash = ?', model, hash);
}

export async function deleteExpiredArtifacts(sql: Transaction, now: number): Promise<void> {
  await sql.all('delete from oauth_artifacts where expires_at <= ?', now);
}
