import type { Actor } from '../../access/actor.ts';
import { type Parts, recordsShownTo } from '../../core.ts';
import { unlessDown } from '../../data/failures.ts';
import { holdsMask } from '../../definition/masks/mask.ts';
import type { Values } from '../../definition/value.ts';
import type { RecordRef } from '../../machine/readings.ts';
import { mayReadCollection } from '../../runs/admission.ts';

const MAX_LABEL_LENGTH = 80;
const NAMING_FIELDS = [
  ['name'],
  ['fullname'],
  ['firstname', 'lastname'],
  ['title'],
  ['label'],
  ['subject'],
  ['reference'],
  ['email'],
];

function simplified(field: string): string {
  return field.toLowerCase().replace(/[^a-z]/g, '');
}

/** What people would call the record, if one of its fields looks like a name. */
export function labelOf(values: Values): string | undefined {
  const texts = new Map(Object.entries(values).map(([field, value]) => [simplified(field), value]));
  const parts = NAMING_FIELDS.map((fields) => fields.map((field) => texts.get(field))).find((each) =>
    each.every((part) => typeof part === 'string' && part !== '' && !holdsMask(part)),
  );

  return parts?.join(' ').slice(0, MAX_LABEL_LENGTH);
}

export async function valuesIfReadable(
  core: Parts<'settings' | 'database' | 'now'>,
  actor: Actor,
  { collection, id }: RecordRef,
  fields?: string[],
): Promise<Values | undefined> {
  if (
    !core.database.catalog().collections.has(collection) ||
    !mayReadCollection(core, actor.user, collection)
  )
    return undefined;

  return (
    await unlessDown(core.database.catalog(), recordsShownTo(core, actor).get(collection, id, { fields }))
  )?.values;
}

/** Reads only the fields that could be a name: a list of runs must not load whole records. */
export async function labelIfReadable(
  core: Parts<'settings' | 'database' | 'now'>,
  actor: Actor,
  record: RecordRef,
): Promise<string | undefined> {
  const { fields = [] } = core.database.catalog().collections.get(record.collection) ?? {};
  const naming = fields
    .map(({ name }) => name)
    .filter((name) => NAMING_FIELDS.flat().includes(simplified(name)));
  const values = naming.length > 0 ? await valuesIfReadable(core, actor, record, naming) : undefined;

  return values && labelOf(values);
}
