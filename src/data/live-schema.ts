import type { Driver, DriverOptions } from '../db/driver.ts';
import { buildSchema, type HiddenFields, type Schema, unmatchedHiddenFields } from './schema/schema.ts';

export interface LiveSchema {
  current(): Schema;
  refresh(): Promise<void>;
}

interface Options extends Pick<DriverOptions, 'warn' | 'keys'> {
  hiddenFields: HiddenFields;
}

export async function loadSchema(driver: Driver, { hiddenFields, keys, warn }: Options): Promise<LiveSchema> {
  // The version is read before the schema, so a change between the two is seen by the next refresh.
  let version = await driver.schemaVersion();
  let schema = await read();
  let refreshing: Promise<void> | undefined;

  async function read(): Promise<Schema> {
    const descriptions = await driver.readSchema();

    for (const name of unmatchedHiddenFields(descriptions, hiddenFields)) {
      warn(`hiddenFields names ${JSON.stringify(name)}, which the database does not have.`);
    }

    return buildSchema(descriptions, hiddenFields, keys);
  }

  async function readIfChanged(): Promise<void> {
    const latest = await driver.schemaVersion();
    if (latest === version) return;

    schema = await read();
    version = latest;
  }

  return {
    current: () => schema,
    refresh() {
      refreshing ??= readIfChanged().finally(() => {
        refreshing = undefined;
      });

      return refreshing;
    },
  };
}
