import { expect, test } from 'vitest';
import { parseWorkflow } from '../../src/definition/yaml.ts';
import { startServer } from '../support/server.ts';

test('a number in a workflow file reaches a text field as it is written', async () => {
  const file = `name: Release
collection: apps
steps:
  - { id: set, type: update-data, mode: auto, title: Set, set: { version: 2.10, phone: +331234, flag: True, price: 2.10 } }
  - { id: done, type: end, title: Done }`;
  const server = await startServer({
    sql: 'create table apps (id integer primary key, version text, phone text, flag text, price real); insert into apps (id) values (1)',
    settings: { roles: { admin: { collections: { '*': { can: ['read', 'update'] } } } }, collections: {} },
    files: { 'workflows/release.yaml': file },
  });
  await server.run('Release', '1');

  expect(server.shop.prepare('select * from apps').get()).toEqual({
    id: 1,
    version: '2.10',
    phone: '+331234',
    flag: 'True',
    price: 2.1,
  });
});

test('so does one that a filter compares with', () => {
  const { workflow } = parseWorkflow(`name: Find
collection: apps
steps:
  - { id: find, type: query, title: Find, collection: apps, filter: { field: version, operator: In, value: [2.10, 3] } }`);

  expect(workflow?.steps[0]).toMatchObject({ filter: { value: ['2.10', 3] } });
});
