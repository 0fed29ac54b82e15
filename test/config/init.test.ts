import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { checkProject } from '../../src/config/check.ts';
import { writeProject } from '../../src/config/init.ts';
import { loadProject } from '../../src/config/project.ts';
import { catalogOf, field, sampleCatalog } from '../definition/sample-context.ts';
import { projectFolder } from './project-folder.ts';

const read = (dir: string, file: string): string => readFileSync(join(dir, file), 'utf8');

it.each([
  ['plain names', sampleCatalog],
  [
    'awkward names',
    catalogOf([
      {
        name: 'Sales: "Line"\n#1',
        fields: ['id', 'Unit, Price', 'null'].map((name) => field(name)),
        relations: [],
      },
    ]),
  ],
])('writes a project that passes its check, for %s', (_, catalog) => {
  const dir = join(projectFolder(), 'new');
  const files = writeProject(dir, 'sqlite:C:\\data\\my ${shop}.db', catalog);
  const project = loadProject(dir, {});

  expect(files.filter((file) => !existsSync(join(dir, file)))).toEqual([]);
  expect(files).not.toContain('.env');
  expect(checkProject(project, catalog, [])).toEqual([]);
  expect(project.settings.database).toBe('sqlite:C:\\data\\my ${shop}.db');
  expect(project.workflowFiles[0]?.workflow?.triggers).toEqual({
    manual: true,
    webhook: false,
    mcp: false,
    fallbackInbox: 'reviews',
  });
});

it('points editors at schemas that are in the project', () => {
  const dir = projectFolder();
  writeProject(dir, 'sqlite:shop.db', sampleCatalog);

  for (const file of ['countersign.yaml', 'workflows/first-review.yaml']) {
    const schema = /\$schema=(.*)/.exec(read(dir, file))?.[1] ?? '';
    expect(JSON.parse(read(dir, join(file, '..', schema))).title).toContain('Countersign');
  }
});

it.each([
  'postgres://app:hunter2@localhost/shop',
  "mysql://app:hunter2#'$x/@localhost/shop",
  'postgres://localhost/shop?user=app&password=hunter2',
])('keeps the password of %s out of git', (url) => {
  const dir = projectFolder();
  const files = writeProject(dir, url, sampleCatalog);

  expect(files.filter((file) => read(dir, file).includes('hunter2'))).toEqual(['.env']);
  expect(statSync(join(dir, '.env')).mode & 0o777).toBe(0o600);
  expect(read(dir, '.gitignore')).toBe('.countersign/\n.env\nnode_modules/\n');
  expect(loadProject(dir, {}).settings.database).toBe(url);
});

it('loses nothing that was there', () => {
  const dir = projectFolder({
    '.env': 'A=1',
    '.gitignore': '.env\r\n',
    'workflows/first-review.yaml': 'mine',
  });
  writeProject(dir, 'postgres://app:pw@localhost/shop', sampleCatalog);

  expect(read(dir, '.env')).toMatch(/^A=1\nCOUNTERSIGN_DATABASE_URL=/);
  expect(read(dir, '.gitignore')).toBe('.env\r\n.countersign/\nnode_modules/\n');
  expect(read(dir, 'workflows/first-review.yaml')).toBe('mine');
  expect(() => writeProject(dir, 'sqlite:other.db', sampleCatalog)).toThrow('already exists');
});

it('says so when the database has no usable table', () => {
  expect(() => writeProject(projectFolder(), 'sqlite:a.db', catalogOf([]))).toThrow(
    'no table with a primary key',
  );
});
