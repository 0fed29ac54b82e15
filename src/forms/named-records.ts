import type { Records } from '../data/records.ts';

/** Of these spellings, those that name a readable record, each with the id as its row has it: `007` and `7` may be one row. */
export async function ownIdsOf(
  records: Records,
  collection: string,
  spellings: string[],
): Promise<Map<string, string>> {
  const readable = await records.readable(collection, spellings);
  const given = spellings.filter((id) => readable.has(id));
  const found = await records.getMany(collection, given, { fields: [] });
  const ids = new Map(found.map(({ id }) => [id, id]));

  for (const id of given.filter((each) => !ids.has(each)))
    ids.set(id, (await records.get(collection, id, { fields: [] }))?.id ?? id);

  return ids;
}
