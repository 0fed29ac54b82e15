import { cpSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { explain } from '../../src/cli/explain.ts';
import { DatabaseFailure } from '../../src/db/driver.ts';
import { counted } from '../../src/definition/counts.ts';
import { createProject } from '../support/server.ts';

const REMEDY = /^better-sqlite3 is not built.*npm rebuild better-sqlite3[^\n]*$/;

test('a SQLite driver whose install script was skipped gets one line with the remedy', async () => {
  const { dir } = createProject();
  for (const part of ['lib', 'package.json'])
    cpSync(join('node_modules/better-sqlite3', part), join(dir, part), { recursive: true });
  symlinkSync(resolve('node_modules'), join(dir, 'node_modules'), 'junction');
  const Unbuilt = createRequire(import.meta.url)(dir);
  const cause = await (async () => new Unbuilt(':memory:'))().catch((error) => error);

  expect(explain(cause)).toMatch(REMEDY);
  expect(explain(new Error('The store could not be opened.', { cause }))).toMatch(REMEDY);
});

test('so does a driver built for another Node, but not any other addon', () => {
  const mismatch = (file: string) =>
    new Error(`The module '/app/${file}'\nwas compiled against a different Node.js version using`);

  expect(explain(mismatch('better_sqlite3.node'))).toMatch(REMEDY);
  expect(explain(mismatch('other.node'))).toContain('other.node');
});

test("a database failure is told in its driver's words", () => {
  const cause = new DatabaseFailure('unknown', new Error('connect ECONNREFUSED'));

  expect(explain(new Error('It cannot be opened.', { cause }))).toBe(
    'It cannot be opened. (connect ECONNREFUSED)',
  );
});

test('a count agrees with its noun', () => {
  expect([0, 1, 2].map((count) => counted(count, 'file'))).toEqual(['0 files', '1 file', '2 files']);
});
