import type { Workflow } from '../../../../src/definition/workflow.ts';

const MAX_UNDO = 200;

export interface History {
  past: Workflow[];
  present: Workflow;
  future: Workflow[];
  /** What the last change was made to. Changes in a row to one thing, such as typing, are undone as one. */
  subject?: unknown;
}

export function historyOf(present: Workflow): History {
  return { past: [], present, future: [] };
}

export function record(history: History, present: Workflow, subject?: unknown): History {
  if (present === history.present) return history;

  const isSameChange = subject !== undefined && subject === history.subject;
  const past = isSameChange ? history.past : [...history.past, history.present].slice(-MAX_UNDO);

  return { past, present, future: [], subject };
}

export function undo(history: History): History {
  const present = history.past.at(-1);

  return present
    ? { past: history.past.slice(0, -1), present, future: [history.present, ...history.future] }
    : history;
}

export function redo(history: History): History {
  const [present, ...future] = history.future;

  return present ? { past: [...history.past, history.present], present, future } : history;
}

/** Carries every state over, so that no undo or redo takes back what `carry` brings in. */
export function rebase({ past, present, future }: History, carry: (old: Workflow) => Workflow): History {
  return { past: past.map(carry), present: carry(present), future: future.map(carry) };
}
