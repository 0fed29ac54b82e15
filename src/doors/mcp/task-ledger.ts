import { endMcpTaskIfOpen, findMcpTask, insertMcpTask } from '../../store/mcp-tasks.ts';
import type { Store } from '../../store/sql.ts';

/** How the run stood when its task ended. The run may go on, and the task never does. */
export interface TaskEnding {
  status: 'completed' | 'cancelled';
  runState: string;
  at: string;
}

export interface LedgerEntry {
  runId: number;
  ending?: TaskEnding;
}

export interface TaskLedger {
  add(taskId: string, runId: number): Promise<void>;
  find(taskId: string): Promise<LedgerEntry | undefined>;
  endIfOpen(taskId: string, ending: TaskEnding): Promise<void>;
}

export function ledgerInStore(store: Store): TaskLedger {
  return {
    add: (taskId, runId) => store.transaction((transaction) => insertMcpTask(transaction, taskId, runId)),
    async find(taskId) {
      const row = await findMcpTask(store, taskId);

      return row && { runId: row.runId, ending: row.ending ? JSON.parse(row.ending) : undefined };
    },
    endIfOpen: (taskId, ending) =>
      store.transaction((transaction) => endMcpTaskIfOpen(transaction, taskId, JSON.stringify(ending))),
  };
}

/** For `countersign mcp`, which has no store, and lives as long as its one client. */
export function ledgerInMemory(): TaskLedger {
  const entries = new Map<string, LedgerEntry>();

  return {
    add: async (taskId, runId) => void entries.set(taskId, { runId }),
    find: async (taskId) => entries.get(taskId),
    async endIfOpen(taskId, ending) {
      const entry = entries.get(taskId);
      if (entry) entry.ending ??= ending;
    },
  };
}
