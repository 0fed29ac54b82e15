import { grantsOf } from '../../access/grants.ts';
import type { Parts } from '../../core.ts';
import type { Grants, Records } from '../../data/records.ts';
import type { Filter } from '../../definition/filter.ts';
import type { Selection, Write } from '../../definition/writes.ts';
import { select } from '../../effects/selections.ts';
import { CountersignError } from '../../errors.ts';
import type { ChangeIntent } from '../../machine/intent.ts';
import type { Run } from '../../store/runs.ts';
import { findUser } from '../../store/users.ts';

/** With `where`, it stands for one write to each row that matches, and its own `id` means nothing. */
export type OpenWrite = Write & { where?: Filter };

export type Selected = Pick<ChangeIntent, 'writes' | 'selections'>;

/** A proposal's `where` means the rows that its proposer can see, whoever approves it. */
export async function proposersGrants(
  core: Parts<'settings' | 'store' | 'now'>,
  { userId }: Run,
): Promise<Grants> {
  const proposer = await findUser(core.store, userId);
  if (!proposer) throw new TypeError('A request keeps its user');

  return grantsOf(core.settings, proposer, 'proposal', core.now());
}

export async function withRowsSelected(records: Records, open: OpenWrite[]): Promise<Selected> {
  let writes: Write[] = [];
  const selections: Selection[] = [];

  for (const { where: filters, ...write } of open) {
    if (!filters || write.kind === 'create') {
      writes.push(write);
      continue;
    }

    const { collection } = write;
    const ids = await select(records, collection, filters, writes.length);
    if (ids.length === 0)
      throw new CountersignError('not_found', `No record of "${collection}" matches "where".`);

    selections.push({ collection, filters, at: writes.length, count: ids.length });
    writes = writes.concat(ids.map((id) => ({ ...write, id })));
  }

  return { writes, selections: selections.length > 0 ? selections : undefined };
}

/** The same writes, for the rows that match today. */
export function selectedAgain(records: Records, { writes, selections = [] }: Selected): Promise<Selected> {
  const open = writes.flatMap((write, position): OpenWrite[] => {
    const selection = selections.find(({ at, count }) => position >= at && position < at + count);
    if (!selection) return [write];

    return position === selection.at ? [{ ...write, where: selection.filters }] : [];
  });

  return withRowsSelected(records, open);
}
