import { Insertions } from './insertions.ts';
import type { Run } from './runs.ts';
import type { ChainLink, Sql } from './sql.ts';

/** One time that a step put a question to people. It outlasts its wait, and holds no record values. */
export interface Asking {
  stepIndex: number;
  askedAt: number;
  stepId: string;
  /** `approved` is any answer but no. `withdrawn`: the run went on or ended without one. */
  outcome: 'waiting' | 'approved' | 'declined' | 'withdrawn';
  isOverdue: boolean;
  /** Until its answer. */
  waitSeconds: number | null;
}

const ASKINGS = new Insertions({
  table: 'askings',
  columns: [
    'run_id',
    'step_index',
    'asked_at',
    'workflow_id',
    'step_id',
    'started_at',
    'outcome',
    'is_overdue',
    'wait_seconds',
  ],
  integers: ['step_index', 'asked_at', 'started_at', 'is_overdue', 'wait_seconds'],
  onConflict: `on conflict (run_id, step_index, asked_at) do update
    set outcome = excluded.outcome, is_overdue = excluded.is_overdue, wait_seconds = excluded.wait_seconds`,
});

/** Adds or updates them, in a chain whose link `head` returns the run's id. */
export function askingLinks(sql: Sql, head: string, run: Run, askings: Asking[]): ChainLink[] {
  const rows = askings.map((each) => [
    each.stepIndex,
    each.askedAt,
    run.workflowId,
    each.stepId,
    run.createdAt,
    each.outcome,
    Number(each.isOverdue),
    each.waitSeconds,
  ]);

  return rows.length === 0
    ? []
    : [ASKINGS.many(sql, { name: 'saved_askings', after: [head], owner: head }, rows)];
}
