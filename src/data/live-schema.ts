import type { Driver, DriverOptions } from '../db/driver.ts';
import { buildSchema, type Concealment, type Schema, unmatchedHiddenFields } from './schema/schema.ts';
import { canKeepReceipts } from './write/receipts-table.ts';

export interface LiveSchema {
  current(): Schema;
  hasReceipts(): boolean;
  refresh(): Promise<void>;
}

interface Options extends Pick<DriverOptions, 'warn' | 'keys'>, Concealment {
  receipts: boolean;
}

export async function loadSchema(
  driver: Driver,
  { hiddenFields, maskedFields = {}, plainFields, keys, receipts, warn }: Options,
): Promise<LiveSchema> {
  // The version is read before the schema, so a change between the two is seen by the next refresh.
  let version = await driver.schemaVersion();
  let hasReceipts = false;
  let schema = await read();
  let refreshing: Promise<void> | undefined;

  async function read(): Promise<Schema> {
    const descriptions = await driver.readSchema();
    hasReceipts = receipts && (await canKeepReceipts(driver));

    for (const [setting, names] of Object.entries({ hiddenFields, maskedFields })) {
      for (const name of unmatchedHiddenFields(descriptions, names))
        warn(`${setting} names ${JSON.stringify(name)}, which the database does not have.`);
    }

    return buildSchema(descriptions, { hiddenFields, maskedFields, plainFields }, keys);
  }

  async function readIfChanged(): Promise<void> {
    const latest = await driver.schemaVersion();
    if (latest === version) return;

    schema = await read();
    version = latest;
  }

  return {
    current: () => schema,
    hasReceipts: () => hasReceipts,
    refresh() {
      refreshing ??= readIfChanged().finally(() => {
        refreshing = undefined;
      });

      return refreshing;
    },
  };
}
