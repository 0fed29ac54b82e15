import { cpSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, it, onTestFinished } from 'vitest';
import seed from '../../examples/demo/seed.mjs';
import { loadActions } from '../../src/actions/code/load.ts';
import { checkProject } from '../../src/config/check.ts';
import { writeProject } from '../../src/config/init.ts';
import { loadProject } from '../../src/config/project.ts';
import { openDatabase } from '../../src/data/open.ts';
import type { Catalog } from '../../src/definition/catalog.ts';
import { projectFolder } from './project-folder.ts';

function seeded(path: string): Buffer {
  const db = new Database(path);
  seed(db);
  const image = db.serialize();
  db.close();

  return image;
}

async function sampleCatalogIn(dir: string): Promise<Catalog> {
  seeded(join(dir, 'shop.db'));
  const database = await openDatabase({
    url: 'sqlite:shop.db',
    dir,
    querySeconds: 10,
    hiddenFields: {},
    receipts: false,
    warn: (message) => expect.fail(message),
  });
  onTestFinished(() => database.close());

  return database.catalog();
}

it('the demo passes the check against its own sample data', async () => {
  const dir = projectFolder();
  cpSync('examples/demo', dir, { recursive: true });
  const project = loadProject(dir, {});

  expect(checkProject(project, await sampleCatalogIn(dir), await loadActions(dir))).toEqual([]);
  expect(project.workflowFiles.map(({ workflow }) => workflow?.name)).toEqual(
    expect.arrayContaining(['KYC review', 'Refresh risk tier', 'Refund order']),
  );
});

it('the sample data is the same every time', () => {
  expect(seeded(':memory:').equals(seeded(':memory:'))).toBe(true);
});

it('a new project passes the check against a real database', async () => {
  const dir = projectFolder();
  const catalog = await sampleCatalogIn(dir);
  writeProject(dir, 'sqlite:shop.db', catalog);

  expect(checkProject(loadProject(dir, {}), catalog, [])).toEqual([]);
});
