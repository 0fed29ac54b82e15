import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { CountersignError } from '../../errors.ts';
import { compile, type Driver, type DriverOptions } from '../driver.ts';
import { compiler, openConnection } from './connection.ts';
import { sqliteDialect } from './dialect.ts';
import { readSqliteSchema } from './introspect.ts';
import { Readers } from './readers.ts';
import { createWriter } from './writer.ts';

export async function openSqlite({ url, dir, querySeconds }: DriverOptions): Promise<Driver> {
  const path = resolve(dir, url.replace(/^sqlite:(\/\/)?/i, ''));
  if (!existsSync(path)) throw new CountersignError('unavailable', `There is no SQLite file at ${path}.`);

  const timeoutMs = querySeconds * 1000;
  const writing = openConnection(path, timeoutMs);

  try {
    // These hold for this connection only. The journal mode belongs to the file, and is left as it is.
    await writing.execute('pragma foreign_keys = on');
    await writing.execute('pragma synchronous = full');
    await writing.execute('pragma temp_store = memory');
  } catch (error) {
    writing.database.close();
    throw error;
  }

  // Reads have a connection of their own, so they never see a write that is not committed.
  const reading = openConnection(path, timeoutMs);
  const writer = createWriter(writing);
  const readers = new Readers(path, timeoutMs);

  return {
    dialect: sqliteDialect,
    run: reading.run,
    scan: (statement) => readers.read(compile(compiler, statement)),
    transaction: writer.transaction,
    schemaVersion: async () => String((await reading.execute('pragma schema_version')).rows),
    readSchema: () => readSqliteSchema(reading),
    async close() {
      readers.close();
      await writer.drain();
      reading.database.close();
      writing.database.close();
    },
  };
}
