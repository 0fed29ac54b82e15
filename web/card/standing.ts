import type { App } from '@modelcontextprotocol/ext-apps';
import type { Change } from '../../src/definition/writes.ts';
import type { getApproval } from '../../src/operations/declared/approvals.ts';
import type { getWorkflowRun } from '../../src/operations/declared/workflow-tools.ts';
import type { OutputOf } from '../../src/operations/operation.ts';

export interface Rows {
  caption: string;
  count: number;
  changes: Change[];
}

/** Where a run or a request stands. */
export interface Standing {
  title: string;
  status: string;
  lines: (string | null | undefined)[];
  tables: Rows[];
  url: string;
  isOver: boolean;
}

export type Reader = () => Promise<Standing>;

const WRITTEN = 'Written';
const PROPOSED = 'To be written, once approved';

function whoDecides(emails: string[] | undefined): string | undefined {
  return (
    emails && (emails.length > 0 ? `Can decide: ${emails.join(', ')}` : 'Nobody can decide this just now.')
  );
}

function ofRun({ id, summary, rows }: OutputOf<typeof getWorkflowRun>): Standing {
  const { status, message, question, mayDecide, url } = summary;

  return {
    title: `Run ${id}`,
    status,
    lines: [message, question?.prompt, whoDecides(mayDecide)],
    tables: rows
      ? [
          { caption: WRITTEN, ...rows.written },
          { caption: PROPOSED, ...rows.proposed },
        ]
      : [],
    url,
    isOver: status === 'finished' || status === 'aborted',
  };
}

function ofRequest(request: OutputOf<typeof getApproval>): Standing {
  const { title, status, changes = [], changeSummary, decidedBy, url } = request;
  const isOver = status !== 'pending' && status !== 'running';
  const unwritten = status === 'unknown' ? 'May have been written' : 'Not written';
  const caption = status === 'completed' ? WRITTEN : isOver ? unwritten : PROPOSED;

  return {
    title,
    status,
    lines: [
      request.reasoning,
      whoDecides(request.mayDecide),
      decidedBy && `Decided by ${decidedBy.email}.`,
      request.comment,
      request.message,
    ],
    tables: [{ caption, count: changeSummary?.count ?? changes.length, changes }],
    url,
    isOver,
  };
}

/** For the result of a tool that names a run or a request. The card calls these two tools, and no other. */
export function readerOf(app: App, result: unknown): Reader | undefined {
  const { approvalRequestId, runId, id, summary } = (result ?? {}) as Record<string, unknown>;

  async function call<Output>(name: string, input: Record<string, unknown>): Promise<Output> {
    const { isError, structuredContent } = await app.callServerTool({ name, arguments: input });
    if (isError) throw new Error(`${name} was refused`);

    return structuredContent as Output;
  }

  if (runId ?? summary)
    return async () => ofRun(await call('getWorkflowRun', { runId: runId ?? id, withRows: true }));

  return (approvalRequestId ?? id)
    ? async () => ofRequest(await call('getApproval', { approvalRequestId: approvalRequestId ?? id }))
    : undefined;
}
