import { expect, test } from 'vitest';
import { createClient } from '../../src/doors/client/index.ts';
import { OPERATIONS } from '../../src/operations/registry.ts';
import { startServer } from '../support/server.ts';
import { ASK, flow, SHOP_SETTINGS, SHOP_SQL, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

const DAY = 86_400_000;
const workflows = { Révision: flow([VISIT, ASK]), visit: flow([VISIT]) };

async function idsFor(person, query) {
  const { body, text } = await person.get(`/api/runs?${new URLSearchParams(query)}`);

  return body.items?.map(({ id }) => id) ?? text;
}

onEachStore((start) => {
  test('each filter narrows the list of runs', async () => {
    const server = await start({ workflows });
    const ana = await server.person({ email: 'first@example.com' });
    await server.run('Révision', 1, { by: ana });
    await server.run('visit', 2);
    server.advanceClock(3 * DAY);
    const { createdAt } = await server.run('Révision', 3);

    for (const [query, ids] of [
      [{ workflowId: await server.idOf('visit') }, [2]],
      [{ runState: 'started' }, [3, 1]],
      [{ status: 'finished' }, [2]],
      [{ stepId: 'ask' }, [3, 1]],
      [{ stepId: 'visit' }, []],
      [{ version: 1 }, [3, 2, 1]],
      [{ version: 2 }, []],
      [{ startedBy: 'me' }, [1]],
      [{ startedBy: 'Admin@example.com' }, [3, 2]],
      [{ startedBy: server.admin.user.id }, [3, 2]],
      [{ startedBy: 'nobody@example.com' }, []],
      [{ from: createdAt, to: createdAt }, [3]],
      [{ from: createdAt.slice(0, 10), to: createdAt.slice(0, 10) }, [3]],
      [{ to: new Date(Date.parse(createdAt) - 1).toISOString() }, [2, 1]],
      [{ search: 'revision' }, [3, 1]],
      [{ search: 'cleo' }, [3]],
      [{ search: 'Sample first@' }, [1]],
      [{ search: '#2' }, [2]],
      [{ search: 'hash-of-ana' }, []],
      [{ search: "%' or 1=1" }, []],
    ])
      expect([query, await idsFor(ana, query)]).toEqual([query, ids]);

    for (const query of ['startedBy=ana', 'from=yesterday', 'from=2026-02-01&to=2026-01-01', 'search=%00'])
      expect([query, (await ana.get(`/api/runs?${query}`)).status]).toEqual([query, 400]);
  });
});

test('a search finds its runs among very many matching records, and nothing by a masked field', async () => {
  const server = await startServer({
    workflows,
    settings: {
      collections: { customers: { ...SHOP_SETTINGS.collections.customers, maskedFields: { status: {} } } },
    },
    sql: `${SHOP_SQL} with recursive n (i) as (select 4 union all select i + 1 from n where i < 1200)
      insert into customers (id, name) select i, 'Common ' || i from n;`,
  });
  await server.run('visit', 1200);
  await server.run('visit', 3);

  expect(await idsFor(server.admin, { search: 'common' })).toEqual([1]);
  expect(await idsFor(server.admin, { search: 'verified' })).toEqual([]);
});

test('every operation with a query refuses a key that it does not know, and so does the client', async () => {
  const server = await startServer();
  const queries = OPERATIONS.filter(({ method }) => method === 'GET');
  expect(queries.length).toBeGreaterThan(30);

  for (const { name, path } of queries) {
    const { status, text } = await server.admin.get(`${path.replace(/:\w+/g, '1')}?colour=red`);
    expect([name, status, text.includes('colour')]).toEqual([name, 400, true]);
  }
  await expect(
    createClient({ url: server.url, token: server.admin.token }).listUsers({ colour: 'red' }),
  ).rejects.toThrow('This call takes limit, cursor');
});
