import type { Workflow } from '../definition/workflow.ts';
import type { Sql, Transaction } from './sql.ts';

export interface Draft {
  /** The published version, where no draft was saved since. */
  definition: Workflow;
  revision: number;
  hasUnpublishedChanges: boolean;
}

export interface VersionEntry {
  version: number;
  publishedBy: string | null;
  createdAt: number;
}

/** None for a file that could never be published. A file that takes over a workflow's id sets its draft aside. */
export async function findDraft(sql: Sql, id: string): Promise<Draft | undefined> {
  const [row] = await sql.all<{ draft: string | null; published: string | null; revision: number }>(
    `select case when w.file is null then w.draft end as draft, w.revision, v.definition as published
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
  };
}

export async function writeDraft(sql: Transaction, id: string, definition: Workflow | null): Promise<void> {
  const text = definition && JSON.stringify(definition);

  await sql.all('update workflows set draft = ?, revision = revision + 1 where id = ?', text, id);
}

export function listVersions(sql: Sql, id: string): Promise<VersionEntry[]> {
  return sql.all<VersionEntry>(
    `select v.version, u.email as published_by, v.created_at
     from workflow_versions v left join users u on u.id = v.published_by
     where v.workflow_id = ? order by v.version desc`,
    id,
  );
}
