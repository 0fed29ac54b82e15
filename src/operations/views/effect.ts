import type { Parts } from '../../core.ts';
import { withoutUnreadValues } from '../../data/change-set.ts';
import type { ChangeSummary } from '../../definition/change-summary.ts';
import type { Change } from '../../definition/writes.ts';
import { htmlOf } from '../../effects/email.ts';
import type { CallIntent, Intent } from '../../machine/intent.ts';
import { withSummary } from '../../runs/shown-changes.ts';
import type { User } from '../../store/users.ts';
import { readsWhole } from '../../tasks/readable.ts';

interface EffectView {
  change?: Change;
  changes?: Change[];
  changeSummary?: ChangeSummary;
  call?: Pick<CallIntent, 'name' | 'connector' | 'values'> & { html?: string };
}

export function visibleRows(core: Parts<'settings' | 'now'>, user: User, changes: Change[]): Change[] {
  const mayReadAll = readsWhole(core, user);

  return changes.map((change) => withoutUnreadValues(change, mayReadAll));
}

/** An update of the step's own record is a `change`, which also shows today's values of the `openFields`. It has `changes` too if rows go along. */
export function effectViewOf(
  core: Parts<'settings' | 'now'>,
  user: User,
  intent: Intent | undefined,
  { openFields = [], isEmail }: { openFields?: string[]; isEmail: boolean },
): EffectView {
  if (!intent) return {};
  if (intent.type === 'call')
    return {
      call: {
        name: intent.name,
        connector: intent.connector,
        values: intent.values,
        html: isEmail ? htmlOf(intent) : undefined,
      },
    };

  const rows = withSummary(core.settings, visibleRows(core, user, intent.changes));
  const [change] = intent.changes;
  const [write] = intent.writes;
  if (!intent.resultOf || !change || write?.kind !== 'update') return rows;

  const open = Object.fromEntries(openFields.map((field) => [field, write.expected?.[field] ?? null]));

  return {
    change: { after: {}, ...change, before: { ...change.before, ...open } },
    ...(intent.changes.length > 1 && rows),
  };
}
