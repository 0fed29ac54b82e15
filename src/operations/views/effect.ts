import type { Parts } from '../../core.ts';
import type { Values } from '../../definition/value.ts';
import type { Change } from '../../definition/writes.ts';
import type { CallIntent, Intent } from '../../machine/intent.ts';
import { withoutHiddenFields } from '../../runs/hidden-fields.ts';

interface EffectView {
  change?: Change;
  changes?: Change[];
  call?: Pick<CallIntent, 'name' | 'connector' | 'values'>;
}

export function visibleChange({ settings }: Parts<'settings'>, change: Change): Change {
  const visible = (values?: Values): Values | undefined =>
    values && withoutHiddenFields(settings, change.collection, values);

  return { ...change, before: visible(change.before), after: visible(change.after) };
}

/** An update of the step's own record is a `change`, which also shows today's values of the `openFields`. */
export function effectViewOf(
  core: Parts<'settings'>,
  intent?: Intent,
  openFields: string[] = [],
): EffectView {
  if (!intent) return {};
  if (intent.type === 'call')
    return { call: { name: intent.name, connector: intent.connector, values: intent.values } };

  const [change] = intent.changes;
  const [write] = intent.writes;
  if (!intent.resultOf || !change || write?.kind !== 'update')
    return { changes: intent.changes.map((each) => visibleChange(core, each)) };

  const open = Object.fromEntries(openFields.map((field) => [field, write.expected?.[field] ?? null]));

  return { change: visibleChange(core, { after: {}, ...change, before: { ...change.before, ...open } }) };
}
