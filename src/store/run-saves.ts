import { hasEnded, statusOf } from '../machine/run.ts';
import { Insertions } from './insertions.ts';
import type { Run, RunWithData } from './runs.ts';
import { type ChainLink, type Condition, type Parameter, type Sql, where } from './sql.ts';
import { otherTeamsColumn, type User } from './users.ts';
import { waitLinks } from './waits.ts';

/** The first link of a run's chain. It returns the run's id, or nothing if the run may not be stored. */
export const SAVED = 'saved';

const INPUTS = new Insertions({ table: 'run_data', columns: ['run_id', 'data'] });

const STEPS = new Insertions({
  table: 'run_steps',
  columns: ['run_id', 'step_index', 'entry', 'data'],
  integers: ['step_index'],
  onConflict: `on conflict (run_id, step_index)
    do update set entry = excluded.entry, data = coalesce(excluded.data, run_steps.data)`,
});

function stepLinks(sql: Sql, { run, data, stored }: RunWithData): ChainLink[] {
  const rows: Parameter[][] = [];

  for (const entry of run.history) {
    const index = entry.stepIndex;
    const found = data.steps[index];
    const isNewData = found !== stored.steps[index];

    if (entry !== stored.history[index] || isNewData)
      rows.push([index, JSON.stringify(entry), isNewData && found ? JSON.stringify(found) : null]);
  }

  return rows.length === 0
    ? []
    : [STEPS.many(sql, { name: 'saved_steps', after: [SAVED], owner: SAVED }, rows)];
}

/** Nothing is inserted if the condition fails, the record has an active run of this workflow, or the key is taken. */
export function insertLinks(
  sql: Sql,
  run: Omit<Run, 'id'>,
  data: RunWithData['data'],
  condition?: Condition,
): [ChainLink, ...ChainLink[]] {
  const stored = { state: run.state, version: run.version, history: [], waits: [], steps: {} };
  const onlyIf = where(condition ?? false);

  return [
    {
      name: SAVED,
      text: `insert into runs (uid, workflow_id, version, collection, record_id, user_id, team, trigger_type, client,
          idempotency_key, request_digest, acting_user_id, token_id, state, status, locked_by, locked_at,
          created_at, updated_at)
        select ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'running', ?, ?, ?, ?
        where ${onlyIf.text} on conflict do nothing returning id`,
      parameters: [
        run.uid,
        run.workflowId,
        run.version,
        run.collection,
        run.recordId,
        run.userId,
        run.team,
        run.triggerType,
        run.client,
        run.idempotencyKey,
        run.requestDigest,
        run.actingUserId,
        run.tokenId,
        run.state,
        run.lockedBy,
        run.lockedAt,
        run.createdAt,
        run.createdAt,
        ...onlyIf.parameters,
      ],
    },
    INPUTS.one(sql, { name: 'saved_inputs', after: [SAVED], owner: SAVED }, [
      JSON.stringify({ inputs: data.inputs }),
    ]),
    ...stepLinks(sql, { run: { ...run, id: 0 }, data, stored }),
  ];
}

/** What must still be so for a runtime's save to go through. */
export interface Preconditions {
  noAbortRequested?: boolean;
  /** This user is active with this very profile, and the run's token is not revoked. */
  actingAs?: User;
}

/** `changed` has its new epoch. It is saved only if the store still has the one before. */
export function saveLinks(
  sql: Sql,
  changed: RunWithData,
  { noAbortRequested = false, actingAs: user }: Preconditions = {},
): [ChainLink, ...ChainLink[]] {
  const { run, stored } = changed;
  const isHeld = run.state === 'held';
  // SQLite rewrites the indexes of every column that is set, and a runtime's saves mostly leave these two alone.
  const standing =
    isHeld && stored.state === 'held' ? [] : [statusOf(run), hasEnded(run) ? run.updatedAt : null];
  const version = run.version === stored.version ? [] : [run.version];
  const conditions = where(
    ['id = ? and epoch = ?', run.id, run.epoch - 1],
    noAbortRequested && ['abort_requested = 0'],
    user !== undefined && [
      `exists (select 1 from users where users.id = ? and disabled_at is null
         and level = ? and role = ? and users.team = ? and other_teams = ? and tags = ?)
       and not exists (select 1 from tokens where tokens.id = runs.token_id and revoked_at is not null)`,
      user.id,
      user.level,
      user.role,
      user.team,
      otherTeamsColumn(user),
      JSON.stringify(user.tags),
    ],
  );

  return [
    {
      name: SAVED,
      text: `update runs set ${standing.length > 0 ? 'status = ?, ended_at = ?,' : ''} ${version.length > 0 ? 'version = ?,' : ''}
          state = ?, acting_user_id = ?, token_id = ?, inbox = ?, assignee_id = ?,
          locked_by = ?, locked_at = ?, updated_at = ?, abort_requested = ?, epoch = epoch + 1
        where ${conditions.text} returning id`,
      parameters: [
        ...standing,
        ...version,
        run.state,
        run.actingUserId,
        run.tokenId,
        run.inbox,
        run.assigneeId,
        isHeld ? run.lockedBy : null,
        isHeld ? run.lockedAt : null,
        run.updatedAt,
        Number(run.abortRequested),
        ...conditions.parameters,
      ],
    },
    ...stepLinks(sql, changed),
    ...waitLinks(sql, SAVED, stored.waits, run.waits),
  ];
}
