import { randomUUID } from 'node:crypto';
import type { Author } from '../audit/log.ts';
import type { Parts } from '../core.ts';
import { CountersignError } from '../errors.ts';
import type { Transaction } from '../store/sql.ts';
import type { Basis, Settlement, Source } from './effect.ts';
import { type Journal, logPending, type Settle } from './journal.ts';
import type { Outcome } from './outcome.ts';

/** Somebody who causes an effect without a run, and waits for it: a tool's caller, or an action's code. */
export interface DirectCaller extends Pick<Source, 'user' | 'author' | 'grants' | 'runId' | 'isApprovedBy'> {
  /** Ends each entry's label: " via MCP". */
  suffix: string;
  /** The reason that they gave, for the pending entry. */
  detail?: string;
  /** Called last before the effect. If it throws, nothing happens. */
  guard?(): void;
  /** For an action that is a run's step. */
  observe?: Basis['observe'];
  /** Called in the transaction that announces the effect. */
  whenAnnounced?(transaction: Transaction): Promise<void>;
  /** Has the outcome logged, by calling `settle` now or later. By default it is logged at once. */
  whenOver?(outcome: Outcome, settlement: Settlement, settle: Settle): Promise<void>;
}

export function viaOf({ channel }: Pick<Author, 'channel'>): string {
  return channel === 'mcp' ? ' via MCP' : '';
}

/** For one effect. It rests on nothing, and has at most the approvals of the action that it is part of. */
export function directSource(parts: Journal, caller: DirectCaller): Source {
  const { user, author, grants, runId, suffix, detail, guard, observe, whenAnnounced, whenOver } = caller;
  let settle: Settle = async () => {};

  return {
    user,
    author,
    grants,
    runId,
    key: randomUUID(),
    basis: { check: async () => void guard?.(), observe },
    isApproved: false,
    isApprovedBy: caller.isApprovedBy,
    async announce({ logEntry, receipt }, charge) {
      const pending = { ...logEntry, label: logEntry.label + suffix, runId, detail };
      settle = await logPending(parts, author, pending, { receipt, alongside: whenAnnounced, charge });
    },
    settle: (outcome, settlement) => (whenOver ? whenOver(outcome, settlement, settle) : settle(settlement)),
  };
}

/** What a caller is told of an effect that did not succeed. Its entry is in the log already. */
export function errorOf({ activity }: Parts<'activity'>, outcome: Outcome): CountersignError {
  const error =
    ('cause' in outcome && outcome.cause) ||
    new CountersignError('conflict', 'The records kept changing, so nothing was written. Try again.');
  activity.recorded.add(error);

  return error;
}
