import { type Parts, recordsFor } from '../core.ts';
import { type Form, readForm, recordsNamedIn } from '../definition/form.ts';
import type { Facts, Values } from '../definition/value.ts';
import { CountersignError } from '../errors.ts';
import type { User } from '../store/users.ts';

/** A form's `record` fields may name only records that exist, and that whoever filled it in can read. */
export async function assertNamedRecordsReadable(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  form: Form | undefined,
  { values }: Facts,
): Promise<void> {
  const named = recordsNamedIn(form, values);

  for (const collection of new Set(named.map((record) => record.collection))) {
    const ids = named.filter((record) => record.collection === collection).map(({ id }) => id);
    const readable = await recordsFor(core, user).readable(collection, ids);
    const missing = ids.find((id) => !readable.has(id));
    if (missing !== undefined)
      throw new CountersignError(
        'invalid_input',
        `"${collection}" has no record "${missing}" that you can read.`,
      );
  }
}

export async function readFormAs(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  form: Form | undefined,
  given: Values | undefined,
): Promise<Facts> {
  const facts = readForm(form, given);
  await assertNamedRecordsReadable(core, user, form, facts);

  return facts;
}
