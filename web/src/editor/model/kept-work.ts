import type { Workflow } from '../../../../src/definition/workflow.ts';

/** What was not saved when the page was reloaded or a session ran out. The tab holds it for the same user. */
export interface KeptWork {
  /** The saved draft that the work began from. */
  base: { revision: number; definition: Workflow };
  workflow: Workflow;
  /** YAML that was still being mended. */
  yaml?: { text: string; problems: string[] };
}

export function keyOfWork(userId: number, workflowId: string): string {
  return `countersign-draft ${userId} ${workflowId}`;
}

/** False if the browser has no room for it. */
export function keepWork(key: string, work: KeptWork): boolean {
  try {
    sessionStorage.setItem(key, JSON.stringify(work));

    return true;
  } catch {
    return false;
  }
}

export function keptWork(key: string): KeptWork | undefined {
  return JSON.parse(sessionStorage.getItem(key) ?? 'null') ?? undefined;
}
