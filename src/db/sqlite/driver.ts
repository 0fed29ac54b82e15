import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { CountersignError } from '../../errors.ts';
import type { TableDescription } from '../description.ts';
import type { Driver, DriverOptions } from '../driver.ts';
import { compile } from '../sql.ts';
import { openConnection, SYNTAX } from './connection.ts';
import { sqliteDialect } from './dialect.ts';
import { learnForms } from './forms.ts';
import { readSqliteSchema } from './introspect.ts';
import { Readers } from './readers.ts';
import { readViewColumns, type Scan } from './views.ts';
import { createWriter } from './writer.ts';

export async function openSqlite({ url, dir, querySeconds, keys = {} }: DriverOptions): Promise<Driver> {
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
  const scan: Scan = (text, values = []) => readers.read({ text, values });
  let withoutTimes: TableDescription[] = [];
  let formsLearnt = 0;

  return {
    dialect: sqliteDialect,
    run: reading.run,
    scan: (statement) => readers.read(compile(SYNTAX, statement)),
    transaction: writer.transaction,
    version: writer.version,
    async schemaVersion() {
      // The first time that an application writes tells how it spells them. A dropped table changes the version anyway.
      if (withoutTimes.length > 0) {
        withoutTimes = await learnForms(reading, structuredClone(withoutTimes)).catch(() => []);
        if (withoutTimes.length === 0) formsLearnt += 1;
      }

      return `${(await reading.execute('pragma schema_version')).rows} ${formsLearnt}`;
    },
    async readSchema() {
      const all = await readSqliteSchema(reading);
      withoutTimes = await learnForms(reading, all);

      for (const view of all.filter(
        ({ name, viewKind }) => viewKind && Object.hasOwn(keys, name) && keys[name],
      )) {
        await readViewColumns(scan, view);
      }

      return all;
    },
    async close() {
      readers.close();
      await writer.drain();
      reading.database.close();
      writing.database.close();
    },
  };
}
