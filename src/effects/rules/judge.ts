import { hash } from 'node:crypto';
import { scopeUserOf } from '../../access/grants.ts';
import type { Parts } from '../../core.ts';
import { READS_ALL } from '../../data/query/filter.ts';
import { holds, render, type Scope, textOf } from '../../definition/expression.ts';
import { MAX_APPROVERS } from '../../definition/kinds/common-keys.ts';
import { parseNumber } from '../../definition/number.ts';
import { type Deed, isByUser, namesOnly, type Rule } from '../../definition/rules.ts';
import { CountersignError } from '../../errors.ts';
import type { Demand } from '../../machine/question.ts';
import { indexed } from '../../store/activity-records.ts';
import type { Announcing, Recheck, Source, Spent } from '../effect.ts';
import { BasisChanged, Overspent } from '../outcome.ts';
import { add, type Budget, excessOf, roomAgainAt, spend, spentOf, type Totals } from './budgets.ts';
import { TestedRows } from './rows.ts';
import { type NamedRule, rulesOn } from './targets.ts';

export type RuleParts = Parts<'settings' | 'store' | 'database' | 'actions' | 'now'>;

export interface Verdict {
  /** Set if the effect may not happen until these people have approved it. */
  demand?: Demand;
  /** Adds the effect to its budgets. */
  charge?: Announcing;
  /** What `charge` adds. */
  spends?: Spent[];
  recheck?: Recheck;
}

interface Charge {
  budget: Budget;
  amounts: Totals;
  mustFit: boolean;
}

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** A row's value is kept as a digest, since no erasure would find it here. */
function subjectOf(by: string, scope: Scope): string {
  const text = textOf(by, scope);

  return isByUser(by) ? indexed(text) : hash('sha256', text, 'base64url');
}

/** Nothing, if an amount cannot be worked out. An empty or negative one counts as 0. */
function amountsOf({ sum = '1', by }: Budget, scopes: Scope[]): Totals | undefined {
  const amounts: Totals = new Map();

  for (const scope of scopes) {
    const amount = attempt(() => parseNumber(textOf(sum, scope) || '0'));
    const subject = by === undefined ? '' : attempt(() => subjectOf(by, scope));
    if (!amount || subject === undefined) return undefined;
    if (amount.gt(0)) add(amounts, subject, amount);
  }

  return amounts;
}

/** The most that any row asks for. A count that cannot be worked out refuses the effect. */
function demandOf({ name, approval }: NamedRule, scopes: Scope[]): Demand | undefined {
  if (!approval) return undefined;

  const counts = scopes.map((scope) => attempt(() => render(approval.count ?? 1, scope)));
  const isCount = (count: unknown): count is number =>
    Number.isInteger(count) && Number(count) >= 0 && Number(count) <= MAX_APPROVERS;
  if (counts.every(isCount))
    return { rule: name, quorum: { ...approval, count: Math.max(...new Set(counts)) } };

  throw new CountersignError(
    'refused_by_rule',
    `The rule "${name}" cannot work out how many must approve this.`,
  );
}

function refusal({ refuse = '', budget }: NamedRule, now: number, until?: number): CountersignError {
  if (!budget) return new CountersignError('refused_by_rule', refuse);
  if (until === undefined) return new CountersignError('refused_by_rule', `${refuse} Waiting will not help.`);

  return new CountersignError(
    'refused_by_rule',
    `${refuse} There is room again at ${new Date(until).toISOString()}.`,
    {
      retryAfterSeconds: Math.ceil((until - now) / 1000),
    },
  );
}

/** Such a rule would refuse a proposal whoever approved it, and whenever, so its proposer is told at once. */
export function refusesAnybody({ refuse, budget, when = 'true' }: Rule): boolean {
  return refuse !== undefined && !budget && namesOnly(when, ['before', 'after']);
}

/** What the settings' rules say to an effect. It throws if one refuses it, whatever the others ask for. */
export async function judge(
  parts: RuleParts,
  source: Pick<Source, 'user' | 'author' | 'isApprovedBy' | 'rehearsed'>,
  deed: Deed,
  isMeant = (_rule: Rule): boolean => true,
): Promise<Verdict> {
  const rules = new Map([...rulesOn(parts, deed)].filter(([rule]) => isMeant(rule)));
  if (rules.size === 0) return {};

  const { store } = parts;
  const now = parts.now();
  const user = { ...scopeUserOf(source.user), channel: source.author.channel };
  const rows = new TestedRows(parts, rules);
  const charges: Charge[] = [];
  let demand: Demand | undefined;
  await rows.read();

  for (const [rule, changes] of rules) {
    const { name, when = 'true' } = rule;
    const tested =
      'verb' in deed
        ? [{ values: { values: deed.values } }]
        : [...changes].map((each) => rows.testedOf(each));
    const scopes = tested
      .map((each): Scope => ({ steps: {}, inputs: { values: {} }, user, now: new Date(now), tested: each }))
      .filter((scope) => attempt(() => holds(when, scope)) ?? true);
    if (scopes.length === 0) continue;

    const budget = rule.budget && { ...rule.budget, name };
    const amounts = budget && amountsOf(budget, scopes);
    const totals =
      budget && amounts && (await spentOf(store, budget, now, [...amounts.keys()], source.rehearsed));
    const excess = totals && excessOf(budget, totals, amounts);
    const fits = excess?.size === 0;
    if (budget && amounts?.size) charges.push({ budget, amounts, mustFit: fits });
    if (fits) continue;

    const asked = demandOf(rule, scopes);
    if (!asked)
      throw refusal(
        rule,
        now,
        budget && amounts && excess && (await roomAgainAt(store, budget, amounts, excess, now)),
      );
    if (asked.quorum.count > 0 && !(await source.isApprovedBy?.(asked.quorum))) demand ??= asked;
  }

  return {
    demand,
    charge: charges.length > 0 ? chargeFor(charges, now) : undefined,
    spends: charges.flatMap(({ budget, amounts }) =>
      [...amounts].map(([subject, amount]) => ({
        rule: budget.name,
        subject,
        amount: amount.toFixed(),
        at: now,
      })),
    ),
    recheck:
      'verb' in deed || rows.isEmpty
        ? undefined
        : async (readingAs) => {
            if (!(await rows.areStillSo(readingAs(READS_ALL), deed.changes))) throw new BasisChanged();
          },
  };
}

/** In one order, since each budget stays locked until the commit. */
function chargeFor(charges: Charge[], now: number): Announcing {
  const sorted = charges.toSorted((one, other) => (one.budget.name < other.budget.name ? -1 : 1));

  return async (transaction, entryId) => {
    for (const { budget, amounts, mustFit } of sorted)
      if (!(await spend(transaction, budget, amounts, { entryId, now, mustFit }))) throw new Overspent();
  };
}
