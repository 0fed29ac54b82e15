import { expect, test } from 'vitest';
import { startServer } from '../support/server.ts';
import { flow, SHOP_SETTINGS, VISIT } from '../support/shop.ts';

const workflows = { visit: flow([VISIT]) };
const HISTORY = '/api/data/changes?collectionName=customers&recordId=1';

test("a record's history marks what changed outside, between two entries and since the last", async () => {
  const server = await startServer({ workflows });
  const writes = async () => (await server.admin.get(HISTORY)).body.changes.filter(({ changes }) => changes);
  await server.run('visit', 1);
  await server.run('visit', 1);
  expect((await writes()).map(({ changedOutside }) => changedOutside)).toEqual([undefined, undefined]);

  server.shop.exec('update customers set visits = 10 where id = 1');
  await server.run('visit', 1);
  server.shop.exec('update customers set visits = 20 where id = 1');
  const entries = await writes();

  expect(entries.map(({ changedOutside }) => changedOutside)).toEqual([
    [{ field: 'visits', written: 11, found: 20, foundByEntryId: null }],
    [{ field: 'visits', written: 2, found: 10, foundByEntryId: entries[0].id }],
    undefined,
  ]);
});

test('a mark is masked like its field', async () => {
  const server = await startServer({
    workflows: { note: flow([{ ...VISIT, set: { note: null } }]) },
    settings: { collections: { customers: { maskedFields: { note: {} } } }, roles: SHOP_SETTINGS.roles },
  });
  await server.run('note', 1);
  server.shop.exec("update customers set note = 'personal' where id = 1");
  const { body, text } = await server.admin.get(HISTORY);

  expect(body.changes.flatMap(({ changedOutside = [] }) => changedOutside)).toMatchObject([
    { written: null, found: '••••' },
  ]);
  expect(text).not.toContain('personal');
});
