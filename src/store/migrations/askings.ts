import { jsonRows, type Transaction } from '../sql.ts';
import type { Migration } from './migration.ts';

const RUNS_PER_BATCH = 2000;

// The shape that entries had then, spelled out here because the engine's own types move on.
interface OldEntry {
  stepName: string;
  frame?: number;
  phase: string;
  enteredAt: number;
  context: { answeredAt?: number; declined?: boolean; overdue?: boolean; waitingFor?: string };
}

interface Row {
  runId: number;
  stepIndex: number;
  workflowId: string;
  createdAt: number;
  entry: string;
  since: number | null;
}

function cellsOf(row: Row, entries: Map<string, OldEntry>): unknown[][] {
  const entry: OldEntry = JSON.parse(row.entry);
  const { answeredAt, declined, overdue = false, waitingFor } = entry.context;
  // A decline that ends the run leaves the phase as it was.
  const isAsking = !declined && (entry.phase === 'asking' || entry.phase === 'go-ahead');
  // An answer that is older than its entry was carried over from another.
  const isAnswered = !isAsking && answeredAt !== undefined && answeredAt >= entry.enteredAt;
  if (!isAsking && !isAnswered && (!overdue || waitingFor)) return [];

  let outermost = entry;
  for (let opener: OldEntry | undefined = entry; opener; opener = entries.get(`${row.runId} ${opener.frame}`))
    outermost = opener;

  const since = isAsking ? row.since : null;
  const unanswered = since === null ? 'withdrawn' : 'waiting';
  const answered = declined ? 'declined' : 'approved';

  return [
    [
      row.runId,
      row.stepIndex,
      since ?? entry.enteredAt,
      row.workflowId,
      outermost.stepName,
      row.createdAt,
      isAnswered ? answered : unanswered,
      Number(overdue),
      isAnswered ? Math.round((answeredAt - entry.enteredAt) / 1000) : null,
    ],
  ];
}

async function convert(transaction: Transaction, lastId: number): Promise<number | undefined> {
  const [batch] = await transaction.all<{ untilId: number | null }>(
    'select max(id) as until_id from (select id from runs where id > ? order by id limit ?) as batch',
    lastId,
    RUNS_PER_BATCH,
  );
  if (!batch?.untilId) return undefined;

  const rows = await transaction.all<Row>(
    `select run_id, step_index, workflow_id, created_at, entry, since
     from run_steps join runs on runs.id = run_id left join waits using (run_id, step_index)
     where workflow_id in (select id from workflows) and run_id in (
       select run_id from run_steps where run_id > ? and run_id <= ? and (entry like '%"answeredAt"%'
         or entry like '%"overdue"%' or entry like '%"asking"%' or entry like '%"go-ahead"%'))`,
    lastId,
    batch.untilId,
  );
  const entries = new Map(rows.map((row) => [`${row.runId} ${row.stepIndex}`, JSON.parse(row.entry)]));
  const number = (position: number): string => `cast(value ->> ${position} as bigint)`;

  await transaction.all(
    `insert into askings select ${number(0)}, ${number(1)}, ${number(2)}, value ->> 3, value ->> 4, ${number(5)},
       value ->> 6, ${number(7)}, ${number(8)} from ${jsonRows(transaction)}`,
    JSON.stringify(rows.flatMap((row) => cellsOf(row, entries))),
  );

  return batch.untilId;
}

export const askings: Migration = {
  name: 'askings',
  statements: ({ keyOnly }) => [
    `create table askings (
      run_id bigint not null,
      step_index integer not null,
      asked_at bigint not null,
      workflow_id text not null,
      step_id text not null,
      started_at bigint not null,
      outcome text not null,
      is_overdue integer not null,
      wait_seconds bigint,
      primary key (run_id, step_index, asked_at)
    ) ${keyOnly}`,
  ],
};

/** Reads the questions of earlier runs off their entries. Each index holds all that a report reads. */
export const pastAskings: Migration = {
  name: 'past-askings',
  convert,
  statements: () => [
    'create index askings_by_step on askings (workflow_id, step_id, started_at, outcome, is_overdue, wait_seconds)',
    'create index runs_by_start on runs (workflow_id, created_at, status, team, collection, user_id)',
  ],
};
