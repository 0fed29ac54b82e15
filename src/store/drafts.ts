import type { Workflow } from '../definition/workflow.ts';
import type { Sql, Transaction } from './sql.ts';

export interface Draft {
  /** The published version, where no draft was saved since. */
  definition: Workflow;
  revision: number;
  hasUnpublishedChanges: boolean;
  /** Those who have changed it, or asked for it to be published, since it last was. */
  peopleIds: number[];
  /** The email of whoever has asked a second manager to publish this revision. */
  publishAskedBy: string | null;
  /** The assistant that has last worked on it since it was published, and the revision that it left. */
  draftedBy: string | null;
  draftedRevision: number | null;
}

export interface VersionEntry {
  version: number;
  publishedBy: string | null;
  createdAt: number;
}

/** None for a file that could never be published. A file that takes over a workflow's id sets its draft aside. */
export async function findDraft(sql: Sql, id: string): Promise<Draft | undefined> {
  const [row] = await sql.all<
    { draft: string | null; published: string | null; people: string } & Pick<
      Draft,
      'revision' | 'publishAskedBy' | 'draftedBy' | 'draftedRevision'
    >
  >(
    `select case when w.file is null then w.draft end as draft, w.revision, v.definition as published,
       w.drafted_by, w.drafted_revision,
       w.draft_people as people, (select email from users where users.id = w.publish_asked_by) as publish_asked_by
     from workflows w left join workflow_versions v on v.workflow_id = w.id and v.version = w.version
     where w.id = ?`,
    id,
  );
  const text = row?.draft ?? row?.published;
  if (!row || !text) return undefined;

  return {
    definition: JSON.parse(text),
    revision: row.revision,
    hasUnpublishedChanges: text !== row.published,
    peopleIds: JSON.parse(row.people),
    publishAskedBy: row.publishAskedBy,
    draftedBy: row.draftedBy,
    draftedRevision: row.draftedRevision,
  };
}

export async function writeDraft(
  sql: Transaction,
  id: string,
  definition: Workflow | null,
  peopleIds: number[],
): Promise<void> {
  await sql.all(
    'update workflows set draft = ?, draft_people = ?, publish_asked_by = null, revision = revision + 1 where id = ?',
    definition && JSON.stringify(definition),
    JSON.stringify([...new Set(peopleIds)]),
    id,
  );
}

/** With null, for a draft that has been published. */
export async function noteDraftedBy(sql: Transaction, id: string, assistant: string | null): Promise<void> {
  await sql.all(
    'update workflows set drafted_by = ?, drafted_revision = revision where id = ?',
    assistant,
    id,
  );
}

export async function notePublishAsked(
  sql: Transaction,
  id: string,
  userId: number,
  peopleIds: number[],
): Promise<void> {
  const people = JSON.stringify([...new Set(peopleIds)]);

  await sql.all(
    'update workflows set publish_asked_by = ?, draft_people = ? where id = ?',
    userId,
    people,
    id,
  );
}

export function listVersions(sql: Sql, id: string): Promise<VersionEntry[]> {
  return sql.all<VersionEntry>(
    `select v.version, u.email as published_by, v.created_at
     from workflow_versions v left join users u on u.id = v.published_by
     where v.workflow_id = ? order by v.version desc`,
    id,
  );
}
