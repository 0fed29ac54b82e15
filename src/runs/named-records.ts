import { type Parts, recordsFor } from '../core.ts';
import type { Records } from '../data/records.ts';
import { type Form, mapRecordIds, readForm } from '../definition/form.ts';
import type { Facts, Values } from '../definition/value.ts';
import { CountersignError } from '../errors.ts';
import { append } from '../machine/ledger.ts';
import type { User } from '../store/users.ts';

/** By each of these spellings, the id as its row has it. */
async function ownIdsOf(records: Records, collection: string, given: string[]): Promise<Map<string, string>> {
  const readable = await records.readable(collection, given);
  const missing = given.find((id) => !readable.has(id));
  if (missing !== undefined)
    throw new CountersignError(
      'invalid_input',
      `"${collection}" has no record "${missing}" that you can read.`,
    );

  const found = await records.getMany(collection, given, { fields: [] });
  const ids = new Map(found.map(({ id }) => [id, id]));
  for (const id of given.filter((each) => !ids.has(each)))
    ids.set(id, (await records.get(collection, id, { fields: [] }))?.id ?? id);

  return ids;
}

/**
 * A form's `record` fields may name only records that exist, and that whoever filled it in can read. `007` and `7`
 * may be one row, so each gets its row's own id, which expressions can compare.
 */
export async function withNamedRecords(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  form: Form | undefined,
  facts: Facts,
): Promise<Facts> {
  const named = new Map<string, string[]>();
  mapRecordIds(form, facts.values, (collection, id) => {
    append(named, collection, id);

    return id;
  });
  if (named.size === 0) return facts;

  const ownIds = new Map<string, Map<string, string>>();
  for (const [collection, ids] of named)
    ownIds.set(collection, await ownIdsOf(recordsFor(core, user), collection, ids));

  return {
    ...facts,
    values: mapRecordIds(form, facts.values, (collection, id) => ownIds.get(collection)?.get(id) ?? id),
  };
}

export async function readFormAs(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  form: Form | undefined,
  given: Values | undefined,
): Promise<Facts> {
  return withNamedRecords(core, user, form, readForm(form, given));
}
