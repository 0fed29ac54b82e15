import { DEFAULT_TRIGGERS, type TriggerSettings, type Triggers } from '../definition/triggers/all.ts';
import type { Workflow } from '../definition/workflow.ts';
import { TRIGGER_TYPES, type TriggerType, UNATTENDED_TRIGGERS } from '../vocabulary.ts';
import type { Parameter, Sql, Transaction } from './sql.ts';
import { noteTriggerChanged } from './trigger-states.ts';

export interface StoredWorkflow {
  id: string;
  /** Set for a workflow that comes from a file, with the triggers as the file last had them. */
  file: string | null;
  fileTriggers: Triggers;
  name: string;
  /** The published version that new runs get; none for a draft that was never published. */
  version: number | null;
  triggers: TriggerSettings;
  /** Overrides the definition's `visible`. */
  hidden: boolean | null;
  webhookNonce: string;
  archivedAt: number | null;
  createdAt: number;
}

export interface StoredVersion {
  workflow: Workflow;
  writtenBy: string;
  /** For each `sub-workflow` step, by its id. */
  pins: { stepId: string; workflowId: string; version: number }[];
}

/** A workflow with one of its triggers. */
type Row = Omit<StoredWorkflow, 'fileTriggers' | 'triggers' | 'hidden'> & {
  fileTriggers: string | null;
  fallbackInbox: string | null;
  hidden: number | null;
  type: TriggerType;
  isOn: number;
  options: string | null;
};

const WITH_TRIGGERS = `select id, file, file_triggers, name, version, fallback_inbox, hidden, webhook_nonce,
    archived_at, created_at, type, is_on, options
  from workflows join workflow_triggers on workflow_id = id`;

function withDefaultTriggers(row: Row): StoredWorkflow {
  const { id, file, name, version, hidden, webhookNonce, archivedAt, createdAt, fallbackInbox } = row;

  return {
    id,
    file,
    name,
    version,
    webhookNonce,
    archivedAt,
    createdAt,
    fileTriggers: JSON.parse(row.fileTriggers ?? '{}'),
    hidden: hidden === null ? null : hidden === 1,
    triggers: { ...DEFAULT_TRIGGERS, fallbackInbox },
  };
}

/** A kind of trigger that is newer than the workflow has no row yet, and stands at its default. */
function toWorkflows(rows: Row[]): StoredWorkflow[] {
  const workflows = new Map<string, StoredWorkflow>();

  for (const row of rows) {
    const workflow = workflows.get(row.id) ?? withDefaultTriggers(row);
    workflow.triggers[row.type] = row.isOn === 1 && JSON.parse(row.options ?? 'true');
    workflows.set(row.id, workflow);
  }

  return [...workflows.values()];
}

export async function findWorkflow(sql: Sql, id: string): Promise<StoredWorkflow | undefined> {
  return toWorkflows(await sql.all<Row>(`${WITH_TRIGGERS} where id = ?`, id))[0];
}

/** Newest first, archived ones too. */
export async function listWorkflows(sql: Sql): Promise<StoredWorkflow[]> {
  return toWorkflows(await sql.all<Row>(`${WITH_TRIGGERS} order by created_at desc, name, id`));
}

/** Reads only columns that every release has, because `check` looks at a store without migrating it. */
export function listCurrentVersions(
  sql: Sql,
): Promise<{ id: string; file: string | null; version: number }[]> {
  return sql.all('select id, file, version from workflows where version is not null and archived_at is null');
}

/** Writes only the triggers that are given. One that is switched off keeps its options. */
export async function updateTriggers(sql: Transaction, id: string, triggers: Triggers): Promise<void> {
  if (triggers.fallbackInbox !== undefined) {
    await sql.all('update workflows set fallback_inbox = ? where id = ?', triggers.fallbackInbox, id);
  }

  for (const type of TRIGGER_TYPES.filter((each) => triggers[each] !== undefined)) {
    const setting = triggers[type];

    await sql.all(
      `insert into workflow_triggers (workflow_id, type, is_on, options) values (?, ?, ?, ?)
       on conflict (workflow_id, type) do update
       set is_on = excluded.is_on, options = coalesce(excluded.options, workflow_triggers.options)`,
      id,
      type,
      setting ? 1 : 0,
      typeof setting === 'boolean' ? null : JSON.stringify(setting),
    );
  }

  for (const type of UNATTENDED_TRIGGERS.filter((each) => triggers[each] !== undefined))
    await noteTriggerChanged(sql, { workflowId: id, type }, Boolean(triggers[type]));
}

export async function insertWorkflow(
  sql: Transaction,
  workflow: Pick<StoredWorkflow, 'id' | 'name' | 'webhookNonce' | 'createdAt'>,
): Promise<void> {
  const { id, name, webhookNonce, createdAt } = workflow;

  await sql.all(
    'insert into workflows (id, name, webhook_nonce, created_at) values (?, ?, ?, ?)',
    id,
    name,
    webhookNonce,
    createdAt,
  );
  await updateTriggers(sql, id, DEFAULT_TRIGGERS);
}

export type WorkflowChange = Partial<Omit<StoredWorkflow, 'id' | 'triggers' | 'createdAt'>>;

const COLUMN_BY_KEY: Record<keyof WorkflowChange, string> = {
  file: 'file',
  fileTriggers: 'file_triggers',
  name: 'name',
  version: 'version',
  hidden: 'hidden',
  webhookNonce: 'webhook_nonce',
  archivedAt: 'archived_at',
};

function toParameter(value: WorkflowChange[keyof WorkflowChange]): Parameter {
  if (typeof value === 'boolean') return Number(value);

  return typeof value === 'object' && value !== null ? JSON.stringify(value) : (value ?? null);
}

/** Writes only the keys that are given, so two changes to different keys never undo each other. */
export async function updateWorkflow(sql: Transaction, id: string, change: WorkflowChange): Promise<void> {
  const keys = (Object.keys(COLUMN_BY_KEY) as (keyof WorkflowChange)[]).filter(
    (key) => change[key] !== undefined,
  );
  if (keys.length === 0) return;

  const assignments = keys.map((key) => `${COLUMN_BY_KEY[key]} = ?`).join(', ');

  await sql.all(
    `update workflows set ${assignments} where id = ?`,
    ...keys.map((key) => toParameter(change[key])),
    id,
  );
}

export async function findVersion(sql: Sql, id: string, version: number): Promise<StoredVersion | undefined> {
  const [row] = await sql.all<{ definition: string; pins: string; writtenBy: string }>(
    'select definition, pins, written_by from workflow_versions where workflow_id = ? and version = ?',
    id,
    version,
  );

  return (
    row && { workflow: JSON.parse(row.definition), pins: JSON.parse(row.pins), writtenBy: row.writtenBy }
  );
}

export async function insertVersion(
  sql: Transaction,
  version: StoredVersion & {
    workflowId: string;
    version: number;
    publishedBy: number | null;
    createdAt: number;
  },
): Promise<void> {
  await sql.all(
    `insert into workflow_versions (workflow_id, version, definition, pins, written_by, published_by, created_at)
     values (?, ?, ?, ?, ?, ?, ?)`,
    version.workflowId,
    version.version,
    JSON.stringify(version.workflow),
    JSON.stringify(version.pins),
    version.writtenBy,
    version.publishedBy,
    version.createdAt,
  );
}
