import type { Value } from '../definition/value.ts';

/** So many people of one kind, as the original needed. */
export interface Approvers {
  count: number;
  inbox?: string;
  /** Where the original was in no inbox. */
  team?: string;
  roles?: string[];
  /** They may approve this action. Of every other kind, none may have asked for the undo. */
  approves?: string;
}

/** A value that has changed since it was written, and is left alone. */
export interface Conflict {
  collectionName: string;
  recordId: string;
  field: string;
  written: Value;
  current: Value;
}

/** What an approval request takes back, as of one revision. */
export interface UndoTerms {
  /** The entries of the activity log, oldest first. */
  activityIds: number[];
  /** Set if they belong to a run, which may be an approval request. */
  runId?: number;
  /** Empty if one person will do, who may make the writes. */
  approvers: Approvers[];
  conflicts: Conflict[];
  notUndone: { activityId: number; label: string }[];
}

/** Of a run's data, the part that holds them. */
interface RunData {
  steps: Record<number, { question?: { undo?: UndoTerms } }>;
}

/** The latest terms, if the run is a request to undo. */
export function undoIn({ steps }: RunData): UndoTerms | undefined {
  return Object.values(steps).findLast(({ question }) => question?.undo)?.question?.undo;
}

export function describeUndone({ activityIds }: Pick<UndoTerms, 'activityIds'>): string {
  return `${activityIds.length === 1 ? 'entry' : 'entries'} ${activityIds.join(', ')}`;
}

/** For the entry of a request's write, which so leads back to what it undoes. */
export function describeProposal(requestId: number, data: RunData): string {
  const undo = undoIn(data);

  return undo
    ? `Undoes ${describeUndone(undo)}, as asked in request ${requestId}.`
    : `Proposed in request ${requestId}.`;
}
