import type { FoundRecord, Records } from '../data/records.ts';
import type { Values } from '../definition/value.ts';
import type { RecordRef } from '../machine/step-data.ts';

/** Reads go to the database, and come back with the held writes applied. */
export function withWritesInMemory(real: Records): {
  records: Records;
  hold(record: RecordRef, values: Values): void;
} {
  const held = new Map<string, Values>();
  const keyOf = (collection: string, id: string): string => JSON.stringify([collection, id]);
  const amended = (collection: string, { id, values }: FoundRecord): FoundRecord => ({
    id,
    values: { ...values, ...held.get(keyOf(collection, id)) },
  });

  const reads: Pick<Records, 'get' | 'listRelated'> = {
    async get(collection, id, options) {
      const found = await real.get(collection, id, options);

      return found && amended(collection, found);
    },
    async listRelated(collection, parentId, relation, query) {
      const page = await real.listRelated(collection, parentId, relation, query);
      const target =
        real.describe(collection).relations.find(({ name }) => name === relation)?.targetCollection ?? '';

      return { ...page, records: page.records.map((record) => amended(target, record)) };
    },
  };

  return {
    records: { ...real, ...reads },
    hold: ({ collection, id }, values) =>
      held.set(keyOf(collection, id), { ...held.get(keyOf(collection, id)), ...values }),
  };
}
