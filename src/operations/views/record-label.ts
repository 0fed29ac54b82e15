import type { Actor } from '../../access/actor.ts';
import { type Parts, recordsShownTo } from '../../core.ts';
import { unlessDown } from '../../data/failures.ts';
import { holdsMask } from '../../definition/masks/mask.ts';
import type { Values } from '../../definition/value.ts';
import type { RecordRef } from '../../machine/readings.ts';
import { mayReadCollection } from '../../runs/admission.ts';

type Reader = Parts<'settings' | 'database' | 'now'>;

const MAX_LABEL_LENGTH = 80;
const MAX_ROWS_LABELLED = 200;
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
  core: Reader,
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

/** Only these are read for a name: a list of runs must not load whole records. */
function namingFieldsOf({ database }: Parts<'database'>, collection: string): string[] {
  const { fields = [] } = database.catalog().collections.get(collection) ?? {};

  return fields.map(({ name }) => name).filter((name) => NAMING_FIELDS.flat().includes(simplified(name)));
}

export async function labelIfReadable(
  core: Reader,
  actor: Actor,
  record: RecordRef,
): Promise<string | undefined> {
  const naming = namingFieldsOf(core, record.collection);
  const values = naming.length > 0 ? await valuesIfReadable(core, actor, record, naming) : undefined;

  return values && labelOf(values);
}

/** Today's names of the rows that a change is about, as far as the caller may read them. */
export async function labelsOfRows(
  core: Reader,
  actor: Actor,
  changes: { collection: string; recordId?: string }[],
): Promise<(RecordRef & { label: string })[]> {
  const rows = changes.slice(0, MAX_ROWS_LABELLED);
  const labelled = [];

  for (const collection of new Set(rows.map((row) => row.collection))) {
    const fields = namingFieldsOf(core, collection);
    if (fields.length === 0 || !mayReadCollection(core, actor.user, collection)) continue;

    const ids = rows.flatMap((row) => (row.collection === collection && row.recordId) || []);
    const reading = recordsShownTo(core, actor).getMany(collection, [...new Set(ids)], { fields });

    for (const found of (await unlessDown(core.database.catalog(), reading)) ?? []) {
      const label = found && labelOf(found.values);
      if (label) labelled.push({ collection, id: found.id, label });
    }
  }

  return labelled;
}

/** For a record with no name, such as an order: that of the first named record which it refers to. */
export async function ownersLabelOf(
  core: Reader,
  actor: Actor,
  { collection, id }: RecordRef,
): Promise<string | undefined> {
  const catalog = core.database.catalog();
  if (!catalog.collections.has(collection) || !mayReadCollection(core, actor.user, collection))
    return undefined;

  const records = recordsShownTo(core, actor);
  const relation = records
    .describe(collection)
    .relations.find(
      ({ type, targetCollection }) =>
        type === 'many-to-one' && namingFieldsOf(core, targetCollection).length > 0,
    );
  if (!relation) return undefined;

  const fields = namingFieldsOf(core, relation.targetCollection);
  // The record may be gone, and its task must be listed all the same.
  const found = await records.listRelated(collection, id, relation.name, { fields }).catch(() => undefined);
  const [owner] = found?.records ?? [];

  return owner && labelOf(owner.values);
}
