import type { RecordRef } from '../machine/readings.ts';
import { DroppedRow } from './chain.ts';
import { jsonTexts, type Sql, type Transaction, where } from './sql.ts';

/** What a note is on. One on a run has the run's record too, so that erasing the record finds it. */
export interface NoteSubject {
  runId: number | null;
  collection: string;
  recordId: string;
}

export interface Note extends NoteSubject {
  id: number;
  userId: number;
  /** The assistant or the token that wrote it. */
  client: string | null;
  text: string;
  createdAt: number;
}

const COLUMNS = 'id, run_id, collection, record_id, user_id, client, body as text, created_at';

export async function insertNote(sql: Transaction, note: Omit<Note, 'id'>): Promise<Note> {
  const [stored] = await sql.all<Note>(
    `insert into notes (run_id, collection, record_id, user_id, client, body, created_at)
     values (?, ?, ?, ?, ?, ?, ?) returning ${COLUMNS}`,
    note.runId,
    note.collection,
    note.recordId,
    note.userId,
    note.client,
    note.text,
    note.createdAt,
  );
  if (!stored) throw new DroppedRow();

  return stored;
}

/** Newest first. */
export function listNotes(
  sql: Sql,
  { runId, collection, recordId }: NoteSubject,
  { after, beforeId, limit }: { after?: number; beforeId?: number; limit: number },
): Promise<Note[]> {
  const { text, parameters } = where(
    runId === null
      ? ['run_id is null and record_id = ? and collection = ?', recordId, collection]
      : ['run_id = ?', runId],
    ['created_at > ?', after],
    ['id < ?', beforeId],
  );

  return sql.all(`select ${COLUMNS} from notes where ${text} order by id desc limit ?`, ...parameters, limit);
}

/** Those on the record, on its runs and on these further runs. Says how many. */
export async function deleteNotesAbout(
  sql: Transaction,
  { collection, id }: RecordRef,
  runIds: number[],
): Promise<number> {
  const rows = await sql.all(
    `delete from notes where (record_id = ? and collection = ?)
       or run_id in (select cast(value as bigint) from ${jsonTexts(sql)}) returning id`,
    id,
    collection,
    JSON.stringify(runIds),
  );

  return rows.length;
}

function deletingWhere(
  condition: string,
): (sql: Transaction, cutoff: number, limit: number) => Promise<number> {
  const statement = `delete from notes where id in (select id from notes where ${condition} order by id limit ?) returning id`;

  return async (sql, cutoff, limit) => (await sql.all(statement, cutoff, limit)).length;
}

export const deleteOldNotes = deletingWhere('created_at < ?');
export const deleteNotesOfEndedRuns = deletingWhere(
  'exists (select 1 from runs where runs.id = run_id and ended_at < ?)',
);
