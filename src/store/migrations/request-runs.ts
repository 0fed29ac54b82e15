import { hash, randomUUID } from 'node:crypto';
import type { Transaction } from '../sql.ts';
import type { Migration } from './migration.ts';

const BATCH = 50;

// These are the shapes of releases 0.2.0 and 0.3.0, spelled out here because the engine's own types move on.
type Fields = Record<string, unknown>;

interface OldRequest
  extends Record<'collectionName' | 'actionName' | 'recordIds' | 'formValues' | 'files', string> {
  id: number;
  status: 'pending' | 'running' | 'completed' | 'failed' | 'unknown' | 'rejected';
  userId: number;
  tokenId: number | null;
  channel: string;
  client: string | null;
  createdAt: number;
  decidedBy: number | null;
  decidedAt: number | null;
  comment: string | null;
  message: string | null;
  basis: string | null;
  proposedWrites: string | null;
  proposedChanges: string | null;
}

interface OldBasis {
  readings?: Fields[];
  revision?: number;
  changed?: Fields[];
  toldUserIds?: number[];
}

/** One that was running has lost its process. The runtime that takes it over finds its outcome unknown. */
const ENDINGS = {
  pending: { state: 'parked', status: 'waiting', phase: 'asking' },
  rejected: { state: 'aborted', status: 'aborted', phase: 'asking' },
  failed: { state: 'aborted', status: 'aborted', phase: 'failed' },
  running: { state: 'queued', status: 'running', phase: 'performing' },
  unknown: { state: 'aborted', status: 'aborted', phase: 'unknown' },
  completed: { state: 'finished', status: 'finished', phase: 'closed' },
};

/** No proposal, if the values were erased. */
function contentOf(old: OldRequest): { proposal?: Fields; sources: Fields[] } {
  const result = { values: {} };

  if (old.proposedWrites === null) {
    const ids: string[] = JSON.parse(old.recordIds);

    return {
      proposal: {
        type: 'call',
        name: old.actionName,
        values: JSON.parse(old.formValues),
        idempotent: false,
        result,
      },
      sources: ids.map((id) => ({ collection: old.collectionName, id })),
    };
  }

  const changes: Fields[] = JSON.parse(old.proposedChanges ?? '[]');

  return {
    proposal:
      old.proposedChanges === null
        ? undefined
        : { type: 'change', writes: JSON.parse(old.proposedWrites), changes, result },
    sources: changes.flatMap(({ collection, recordId: id, before }) => (before ? { collection, id } : [])),
  };
}

/** An entry for each revision, of which only the last has data, and one for the end if it was reached. */
function stepsOf(old: OldRequest): { entry: Fields; data?: Fields }[] {
  const {
    readings = [],
    revision = 0,
    changed,
    toldUserIds,
  }: OldBasis = JSON.parse(old.basis ?? 'null') ?? {};
  const { proposal, sources } = contentOf(old);
  const { phase } = ENDINGS[old.status];
  const isDone = old.status === 'completed';
  const entryAt = (stepIndex: number, rest: Fields): Fields => ({
    stepName: 'request',
    stepIndex,
    occurrence: 0,
    phase: 'closed',
    done: false,
    context: {},
    enteredAt: old.createdAt,
    ...rest,
  });
  const context = {
    completedBy: old.decidedBy ?? undefined,
    answeredAt: old.decidedAt ?? undefined,
    declined: old.status === 'rejected' || undefined,
    error: phase === 'failed' || phase === 'unknown' ? old.message : undefined,
  };
  const data = {
    question: { kind: 'approval', title: 'Approval request', proposal },
    intent: phase === 'performing' ? proposal : undefined,
    sources,
    shown: readings,
    changed,
    toldUserIds,
    answer: old.decidedBy === null ? undefined : { comment: old.comment ?? undefined },
    result: isDone ? { values: { message: old.message } } : undefined,
  };

  return [
    ...Array.from({ length: revision }, (_, index) => ({ entry: entryAt(index, { cancelled: true }) })),
    { entry: entryAt(revision, { phase, done: isDone, context }), data },
    ...(isDone ? [{ entry: entryAt(revision + 1, { stepName: 'end', occurrence: revision + 1 }) }] : []),
  ];
}

async function insertRun(transaction: Transaction, old: OldRequest): Promise<number> {
  const { state, status } = ENDINGS[old.status];
  const content = JSON.parse(old.proposedWrites ?? old.formValues);
  const identity = [old.tokenId, old.collectionName, old.actionName, JSON.parse(old.recordIds), content];
  const [run] = await transaction.all<{ id: number }>(
    `insert into runs (uid, workflow_id, version, collection, record_id, user_id, team, trigger_type, client,
       request_digest, acting_user_id, token_id, state, status, ended_at, created_at, updated_at)
     values (?, ?, 1, '', '', ?, '', ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) returning id`,
    randomUUID(),
    old.proposedWrites === null ? 'built-in:action' : 'built-in:change',
    old.userId,
    old.channel === 'mcp' ? 'mcp' : 'manual',
    old.client,
    hash('sha256', JSON.stringify(identity), 'base64url'),
    old.userId,
    old.tokenId,
    state,
    status,
    old.status === 'running' ? null : old.decidedAt,
    old.createdAt,
    old.decidedAt ?? old.createdAt,
  );

  return Number(run?.id);
}

async function convertOne(transaction: Transaction, old: OldRequest): Promise<void> {
  const runId = await insertRun(transaction, old);
  const steps = stepsOf(old);
  const inputs = { values: { files: JSON.parse(old.files) } };

  for (const [index, { entry, data }] of steps.entries()) {
    const cells = [runId, index, JSON.stringify(entry), data ? JSON.stringify(data) : null];
    await transaction.all(
      'insert into run_steps (run_id, step_index, entry, data) values (?, ?, ?, ?)',
      ...cells,
    );
  }
  await transaction.all(
    'insert into run_data (run_id, data) values (?, ?)',
    runId,
    JSON.stringify({ inputs }),
  );
  await transaction.all(
    'update waits set run_id = ?, step_index = ? where approval_id = ?',
    runId,
    steps.length - 1,
    old.id,
  );
  await transaction.all('update approvals set run_id = ? where id = ?', runId, old.id);
}

async function convert(transaction: Transaction, lastId: number): Promise<number | undefined> {
  const requests = await transaction.all<OldRequest>(
    'select * from approvals where id > ? order by id limit ?',
    lastId,
    BATCH,
  );
  for (const old of requests) await convertOne(transaction, old);

  return requests.at(-1)?.id;
}

const MOVED_COLUMNS =
  `status idempotency_key user_id token_id channel client form_values files created_at decided_by
  decided_at comment activity_id due_at message basis proposed_writes proposed_changes`.split(/\s+/);

export const requestRunIds: Migration = {
  name: 'request-run-ids',
  statements: () => ['alter table approvals add column run_id bigint'],
};

/** Makes each approval request a run of a built-in plan. It keeps its id, its place in the inbox and its files. */
export const requestRuns: Migration = {
  name: 'request-runs',
  convert,
  statements: () => [
    'create unique index approvals_by_run on approvals (run_id)',
    'drop index approvals_by_status',
    ...MOVED_COLUMNS.map((column) => `alter table approvals drop column ${column}`),
    'drop index waits_by_approval',
    'alter table waits drop column approval_id',
    `create table held_uploads (
      upload_id text not null references uploads (id) on delete cascade,
      run_id bigint not null,
      primary key (upload_id, run_id)
    )`,
    `insert into held_uploads
     select upload_id, holder_id from upload_holds where holder = 'run'
     union select upload_id, run_id from upload_holds join approvals on id = holder_id where holder = 'approval'`,
    'drop table upload_holds',
  ],
};
