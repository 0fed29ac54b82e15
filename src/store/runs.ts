import { BUILT_IN } from '../machine/request-plans.ts';
import type { Entry, Progress } from '../machine/run.ts';
import type { RunData } from '../machine/step-data.ts';
import type { TriggerType } from '../vocabulary.ts';
import { type Chains, type Condition, jsonArray, type Sql, type Transaction, where } from './sql.ts';
import { toWaits, type Wait, waitsColumn } from './waits.ts';

export interface NewRun extends Progress {
  /** Random, so that receipts stay unique when a restored store hands out `id` again. */
  uid: string;
  workflowId: string;
  version: number;
  collection: string;
  recordId: string;
  userId: number;
  team: string;
  triggerType: TriggerType;
  client: string | null;
  idempotencyKey: string | null;
  requestDigest: string | null;
  /** Whose role the steps use, and the token whose revocation stops them. */
  actingUserId: number;
  tokenId: number | null;
  createdAt: number;
}

/** What stays known of an approval request once the values in its run have been removed. */
export interface RequestHeader {
  id: number;
  collectionName: string;
  /** Empty for a proposed change. */
  actionName: string;
  recordIds: string[];
  reasoning: string | null;
}

/** For a query on `runs`. */
export const IS_REQUEST = `runs.workflow_id like '${BUILT_IN}%'`;

export interface Run extends NewRun {
  id: number;
  /** Set if the run is an approval request. */
  request?: RequestHeader;
  waits: Wait[];
  /** Where the run's next task goes and to whom, unless its step says otherwise. */
  inbox: string | null;
  assigneeId: number | null;
  /** Raised by every claim and save, each of which is conditional on it. */
  epoch: number;
  abortRequested: boolean;
  lockedBy: string | null;
  lockedAt: number | null;
  updatedAt: number;
}

export interface RunWithData {
  run: Run;
  /** Empty once retention has removed it. */
  data: RunData;
  /** What the store holds. A save writes only the parts that are no longer these very objects. */
  stored: Pick<Run, 'state' | 'version' | 'history' | 'waits'> & Pick<RunData, 'steps'>;
}

export type RunRow = Omit<Run, 'history' | 'waits' | 'request' | 'abortRequested'> & {
  request: string | null;
  history: string;
  waits: string | null;
  abortRequested: number;
};

type RowWithData = RunRow & Record<'inputs' | 'steps', string | null>;

/** One statement reads the run with its rows, so they are all of one moment. */
export function runColumns(sql: Sql): string {
  return `runs.id, uid, workflow_id, version, collection, record_id, user_id, team, trigger_type, client,
    idempotency_key, request_digest, acting_user_id, token_id, state, runs.inbox, runs.assignee_id, epoch,
    abort_requested, locked_by, locked_at, created_at, updated_at, ${waitsColumn(sql)},
    case when ${IS_REQUEST} then (
      select ${jsonArray(sql, 'approvals.id, collection_name, action_name, record_ids, reasoning')}
      from approvals where run_id = runs.id) end as request,
    (select string_agg(entry, ',') from run_steps where run_id = runs.id) as history`;
}

const DATA_COLUMNS = `(select data from run_data where run_id = runs.id) as inputs,
  (select string_agg('"' || step_index || '":' || data, ',') from run_steps where run_id = runs.id) as steps`;

function toRequest(column: string): RequestHeader {
  const [id, collectionName, actionName, recordIds, reasoning] = JSON.parse(column);

  return { id, collectionName, actionName, recordIds: JSON.parse(recordIds), reasoning };
}

export function toRun(row: RunRow): Run {
  const entries: Entry[] = JSON.parse(`[${row.history}]`);

  return {
    ...row,
    history: entries.sort((one, other) => one.stepIndex - other.stepIndex),
    waits: toWaits(row.waits),
    request: row.request === null ? undefined : toRequest(row.request),
    abortRequested: row.abortRequested === 1,
  };
}

export function asStored(run: Run, data: RunData): RunWithData {
  return {
    run,
    data,
    stored: {
      state: run.state,
      version: run.version,
      history: run.history,
      waits: run.waits,
      steps: data.steps,
    },
  };
}

function toRunWithData({ inputs, steps, ...row }: RowWithData): RunWithData {
  return asStored(toRun(row), {
    inputs: inputs === null ? { values: {} } : JSON.parse(inputs).inputs,
    steps: JSON.parse(`{${steps ?? ''}}`),
  });
}

export async function findRun(sql: Sql, id: number): Promise<Run | undefined> {
  return (await sql.all<RunRow>(`select ${runColumns(sql)} from runs where id = ?`, id)).map(toRun)[0];
}

export async function selectRunsWithData(sql: Sql, condition: Condition): Promise<RunWithData[]> {
  const { text, parameters } = where(condition);
  const rows = await sql.all<RowWithData>(
    `select ${runColumns(sql)}, ${DATA_COLUMNS} from runs where ${text}`,
    ...parameters,
  );

  return rows.map(toRunWithData);
}

export async function findRunWithData(sql: Sql, id: number): Promise<RunWithData | undefined> {
  return (await selectRunsWithData(sql, ['id = ?', id]))[0];
}

/** Once this has committed, only the claimer and an abort change the run, so it can be read at leisure. */
export async function claimIfQueued(
  store: Chains,
  id: number,
  runtimeId: string,
  now: number,
): Promise<boolean> {
  const claimed = await store.chain([
    {
      name: 'claimed',
      text: `update runs set state = 'held', epoch = epoch + 1, locked_by = ?, locked_at = ?, updated_at = ?
        where id = ? and state = 'queued' returning id`,
      parameters: [runtimeId, now, now, id],
    },
  ]);

  return claimed !== undefined;
}

export async function releaseIfCurrent(sql: Transaction, run: Pick<Run, 'id' | 'epoch'>): Promise<boolean> {
  const rows = await sql.all(
    `update runs set state = 'queued', epoch = epoch + 1, locked_by = null, locked_at = null
     where id = ? and epoch = ? and state = 'held' returning id`,
    run.id,
    run.epoch,
  );

  return rows.length > 0;
}

/** This does not raise the epoch, so the runtime that holds the run can still record its write. */
export async function requestAbortIfCurrent(
  sql: Transaction,
  run: Pick<Run, 'id' | 'epoch'>,
): Promise<boolean> {
  const rows = await sql.all(
    'update runs set abort_requested = 1 where id = ? and epoch = ? returning id',
    run.id,
    run.epoch,
  );

  return rows.length > 0;
}
