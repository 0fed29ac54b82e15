import type { Parts } from '../../core.ts';
import { withoutUnreadValues } from '../../data/change-set.ts';
import type { Change } from '../../definition/writes.ts';
import type { CallIntent, Intent } from '../../machine/intent.ts';
import type { User } from '../../store/users.ts';
import { readsWhole } from '../../tasks/readable.ts';

interface EffectView {
  change?: Change;
  changes?: Change[];
  call?: Pick<CallIntent, 'name' | 'connector' | 'values'>;
}

export function visibleRows(core: Parts<'settings' | 'now'>, user: User, changes: Change[]): Change[] {
  const mayReadAll = readsWhole(core, user);

  return changes.map((change) => withoutUnreadValues(change, mayReadAll));
}

/** An update of the step's own record is a `change`, which also shows today's values of the `openFields`. It has `changes` too if rows go along. */
export function effectViewOf(
  core: Parts<'settings' | 'now'>,
  user: User,
  intent?: Intent,
  openFields: string[] = [],
): EffectView {
  if (!intent) return {};
  if (intent.type === 'call')
    return { call: { name: intent.name, connector: intent.connector, values: intent.values } };

  const [change] = intent.changes;
  const [write] = intent.writes;
  if (!intent.resultOf || !change || write?.kind !== 'update')
    return { changes: visibleRows(core, user, intent.changes) };

  const open = Object.fromEntries(openFields.map((field) => [field, write.expected?.[field] ?? null]));

  return {
    change: { after: {}, ...change, before: { ...change.before, ...open } },
    changes: intent.changes.length > 1 ? visibleRows(core, user, intent.changes) : undefined,
  };
}
