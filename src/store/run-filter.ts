import type { RunState, RunStatus } from '../machine/run.ts';
import type { TriggerType } from '../vocabulary.ts';
import { IS_REQUEST } from './runs.ts';
import { allOf, anyOf, type Condition, isAmong, jsonTexts, type Sql } from './sql.ts';

/** Some records of a collection or, without `ids`, all. */
export interface RecordSet {
  collection: string;
  ids?: string[];
}

/** The runs that are near enough to a caller for them to see. Where it is empty, all are. */
export interface Reach {
  /** Runs of these teams, or in one of these inboxes. */
  teams?: string[];
  orInboxes?: string[];
  triggerType?: TriggerType;
}

/** What one word of a search can stand for. A run must have one of them. */
export interface Meanings {
  word: string;
  runId?: number;
  workflowIds: string[];
  userIds: number[];
  records: RecordSet[];
}

export interface RunFilter extends Reach {
  workflowId?: string;
  version?: number;
  collection?: string;
  recordId?: string;
  userId?: number;
  /** Started after this time, and up to that. */
  after?: number;
  until?: number;
  state?: RunState;
  status?: RunStatus;
  isActive?: boolean;
  /** Runs that wait, or have failed, at this step. */
  stepId?: string;
  assigneeId?: number;
  search?: Meanings[];
  /** Parked runs in this inbox; with null, those in none. */
  parkedIn?: string | null;
  oldestFirst?: boolean;
  afterId?: number;
}

function hasWait([text, ...parameters]: Condition): Condition {
  return [`exists (select 1 from waits where run_id = runs.id and ${text})`, ...parameters];
}

/** Looks at the text, since PostgreSQL cannot read JSON in which an error quotes a NUL. */
function waitsAt(stepId: string): Condition {
  return [
    `runs.id in (select run_id from waits join run_steps using (run_id, step_index) where replace(entry, ?, '') <> entry)`,
    `"stepName":${JSON.stringify(stepId)}`,
  ];
}

export function isOnOneOf(sql: Sql, sets: RecordSet[]): Condition {
  return anyOf(
    ...sets.map(({ collection, ids }) =>
      allOf(
        ['collection = ?', collection],
        ids !== undefined && [`record_id in (select value from ${jsonTexts(sql)})`, JSON.stringify(ids)],
      ),
    ),
  );
}

export function isWithin({ teams, orInboxes = [], triggerType }: Reach): Condition {
  const inInboxes =
    orInboxes.length > 0 &&
    anyOf(
      isAmong('runs.inbox', orInboxes),
      hasWait(anyOf(isAmong('waits.inbox', orInboxes), isAmong('also_inbox', orInboxes))),
    );

  return allOf(teams !== undefined && anyOf(isAmong('team', teams), inInboxes), [
    'trigger_type = ?',
    triggerType,
  ]);
}

/**
 * What a word cannot mean is left out, so that indexes can serve the rest. A workflow's index is kept out of it: all
 * its runs would be read and sorted, where a look at the newest fills the page.
 */
function hasMeaning(sql: Sql, { word, runId, workflowIds, userIds, records }: Meanings): Condition {
  return anyOf(
    ['runs.id = ?', runId],
    ['record_id = ?', word],
    workflowIds.length > 0 && isAmong("(workflow_id || '')", workflowIds),
    userIds.length > 0 && isAmong('user_id', userIds),
    records.length > 0 && isOnOneOf(sql, records),
  );
}

export function conditionsOf(sql: Sql, filter: RunFilter): (Condition | false)[] {
  const { assigneeId, stepId, search = [] } = filter;

  return [
    [`not ${IS_REQUEST}`],
    isWithin(filter),
    ['workflow_id = ?', filter.workflowId],
    ['version = ?', filter.version],
    ['collection = ?', filter.collection],
    ['record_id = ?', filter.recordId],
    ['user_id = ?', filter.userId],
    ['runs.created_at > ?', filter.after],
    ['runs.created_at <= ?', filter.until],
    ['state = ?', filter.state],
    filter.status === 'running' ? ["status = 'running'"] : ['status = ?', filter.status],
    filter.isActive === true && ['ended_at is null'],
    stepId !== undefined && waitsAt(stepId),
    assigneeId !== undefined &&
      anyOf(['runs.assignee_id = ?', assigneeId], hasWait(['waits.assignee_id = ?', assigneeId])),
    ...search.map((meanings) => hasMeaning(sql, meanings)),
  ];
}
