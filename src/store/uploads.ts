import type { Channel } from '../vocabulary.ts';
import { IS_REQUEST } from './runs.ts';
import { placeholders, type Sql, type Transaction } from './sql.ts';

export interface Upload {
  id: string;
  state: 'awaited' | 'receiving' | 'stored';
  userId: number;
  tokenId: number | null;
  channel: Channel;
  client: string | null;
  name: string;
  mimeType: string;
  /** In hex. Until the file is stored, the digest that was announced, if any. */
  sha256: string | null;
  /** While the file is being received, the room that is reserved for it. */
  size: number;
  createdAt: number;
}

const COLUMNS = 'id, state, user_id, token_id, channel, client, name, mime_type, sha256, size, created_at';

export async function insertUpload(sql: Transaction, upload: Omit<Upload, 'state' | 'size'>): Promise<void> {
  await sql.all(
    `insert into uploads (${COLUMNS}) values (?, 'awaited', ?, ?, ?, ?, ?, ?, ?, 0, ?)`,
    upload.id,
    upload.userId,
    upload.tokenId,
    upload.channel,
    upload.client,
    upload.name,
    upload.mimeType,
    upload.sha256,
    upload.createdAt,
  );
}

export async function findUpload(sql: Sql, id: string): Promise<Upload | undefined> {
  return (await sql.all<Upload>(`select ${COLUMNS} from uploads where id = ?`, id))[0];
}

export async function findUploadContent(sql: Sql, id: string): Promise<Buffer | undefined> {
  const [row] = await sql.all<{ content: Buffer | null }>('select content from uploads where id = ?', id);

  return row?.content ?? undefined;
}

export async function moveUploadIf(
  sql: Transaction,
  from: Upload['state'],
  { id, state, size, sha256 }: Upload,
  content: Buffer | null = null,
): Promise<boolean> {
  const rows = await sql.all(
    'update uploads set state = ?, size = ?, sha256 = ?, content = ? where id = ? and state = ? returning id',
    state,
    size,
    sha256,
    content,
    id,
    from,
  );

  return rows.length > 0;
}

export async function bytesOfUploadsSince(
  sql: Sql,
  userId: number,
  since: number,
): Promise<{ own: number; all: number }> {
  const [row] = await sql.all<{ own: number | null; total: number | null }>(
    'select sum(case when user_id = ? then size else 0 end) as own, sum(size) as total from uploads where created_at >= ?',
    userId,
    since,
  );

  return { own: Number(row?.own ?? 0), all: Number(row?.total ?? 0) };
}

/** A run keeps a file as long as its step results, and a request until it is settled. */
export async function holdUploads(sql: Transaction, uploadIds: string[], runId: number): Promise<void> {
  for (const id of uploadIds)
    await sql.all(
      'insert into held_uploads (upload_id, run_id) values (?, ?) on conflict do nothing',
      id,
      runId,
    );
}

export async function isHeldBy(sql: Sql, uploadId: string, runId: number): Promise<boolean> {
  return (
    (await sql.all('select 1 from held_uploads where upload_id = ? and run_id = ?', uploadId, runId)).length >
    0
  );
}

export async function deleteUnheldUploadsBefore(sql: Transaction, cutoff: number): Promise<void> {
  await sql.all(
    `delete from uploads where created_at < ?
     and id not in (select upload_id from held_uploads join runs on runs.id = run_id
       where ended_at is null or not ${IS_REQUEST})`,
    cutoff,
  );
}

/** Lets go of these runs' files, and deletes those that no other run holds. */
export async function releaseUploads(sql: Transaction, runIds: number[]): Promise<void> {
  const released = await sql.all<{ uploadId: string }>(
    `delete from held_uploads where run_id in (${placeholders(runIds.length)}) returning upload_id`,
    ...runIds,
  );

  for (const id of new Set(released.map(({ uploadId }) => uploadId)))
    await sql.all(
      'delete from uploads where id = ? and not exists (select 1 from held_uploads where upload_id = ?)',
      id,
      id,
    );
}
