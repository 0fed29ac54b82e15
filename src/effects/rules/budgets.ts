import type { Decimal } from 'decimal.js';
import { dueMs } from '../../definition/graph.ts';
import { Exact } from '../../definition/number.ts';
import type { Rule } from '../../definition/rules.ts';
import {
  insertSpending,
  listSpendings,
  listTotals,
  listUnsettled,
  type Spending,
  setTotal,
  settleSpendings,
} from '../../store/budgets.ts';
import { lock } from '../../store/migrate.ts';
import type { Sql, Transaction } from '../../store/sql.ts';
import type { Spent } from '../effect.ts';

const ZERO = new Exact(0);
const MAX_SPENDINGS_READ = 10_000;

export type Budget = NonNullable<Rule['budget']> & { name: string };

/** By the value of `by`, as text. */
export type Totals = Map<string, Decimal>;

export function add(totals: Totals, subject: string, amount: Decimal.Value): void {
  totals.set(subject, (totals.get(subject) ?? ZERO).plus(amount));
}

/**
 * A total is kept, so it costs the same however many effects it holds. An amount is added with its effect's pending
 * entry, and taken off once it is too old or the log says that the effect failed. So no crash can strand one.
 */
async function standingOf(
  sql: Sql,
  { name, per }: Budget,
  now: number,
  subjects?: string[],
): Promise<{ totals: Totals; released: Spending[]; completed: Spending[] }> {
  const unsettled = await listUnsettled(sql, name, now - dueMs(per));
  const released = unsettled.filter(({ status }) => status === 'expired' || status === 'failed');
  const wanted = subjects && [...new Set([...subjects, ...released.map(({ subject }) => subject)])];
  const totals: Totals = new Map();

  for (const [subject, total] of await listTotals(sql, name, wanted)) add(totals, subject, total);
  for (const { subject, amount } of released) add(totals, subject, new Exact(amount).negated());

  return { totals, released, completed: unsettled.filter(({ status }) => status === 'completed') };
}

/** It takes no lock, so it may be a moment behind. */
export async function spentOf(
  sql: Sql,
  budget: Budget,
  now: number,
  subjects?: string[],
  rehearsed: Spent[] = [],
): Promise<Totals> {
  const { totals } = await standingOf(sql, budget, now, subjects);

  for (const { rule, subject, amount, at } of rehearsed)
    if (rule === budget.name && at > now - dueMs(budget.per)) add(totals, subject, amount);

  return totals;
}

/** For each total that these amounts would take past the maximum, by how much. */
export function excessOf({ max }: Budget, totals: Totals, amounts: Totals): Totals {
  const excess = [...amounts].map(
    ([subject, amount]) => [subject, amount.plus(totals.get(subject) ?? 0).minus(max)] as const,
  );

  return new Map(excess.filter(([subject, over]) => over.gt(0) && amounts.get(subject)?.gt(0)));
}

/** Adds the amounts, in the transaction that announces their effect. False if they must fit and do not. */
export async function spend(
  transaction: Transaction,
  budget: Budget,
  amounts: Totals,
  { entryId, now, mustFit }: { entryId: number; now: number; mustFit: boolean },
): Promise<boolean> {
  await lock(transaction, `budget:${budget.name}`);

  const { totals, released, completed } = await standingOf(transaction, budget, now, [...amounts.keys()]);
  if (mustFit && excessOf(budget, totals, amounts).size > 0) return false;

  await settleSpendings(transaction, released, completed);
  for (const [subject, amount] of amounts) {
    add(totals, subject, amount);
    await insertSpending(
      transaction,
      budget.name,
      { subject, amount: amount.toFixed(), spentAt: now },
      entryId,
    );
  }
  for (const [subject, total] of totals) await setTotal(transaction, budget.name, subject, total.toFixed());

  return true;
}

/** When enough will have left the window, if nothing more is spent. Nothing, if the amounts could never fit. */
export async function roomAgainAt(
  sql: Sql,
  budget: Budget,
  amounts: Totals,
  excess: Totals,
  now: number,
): Promise<number | undefined> {
  const windowMs = dueMs(budget.per);
  let latest = now;
  if (excessOf(budget, new Map(), amounts).size > 0) return undefined;

  for (const [subject, over] of excess) {
    let freed = ZERO;
    const oldest = await listSpendings(sql, budget.name, subject, now - windowMs, MAX_SPENDINGS_READ);
    const enough = oldest.find(({ amount }) => {
      freed = freed.plus(amount);

      return freed.gte(over);
    });
    latest = Math.max(latest, (enough?.spentAt ?? now) + windowMs);
  }

  return latest;
}
