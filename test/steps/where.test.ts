import { expect, test } from 'vitest';
import { createDatabase, execute, onEachEngine, selectFrom } from '../data/databases.ts';
import { lastEntry, startServer } from '../support/server.ts';
import { flow, SHOP_SETTINGS } from '../support/shop.ts';

const HOLDS = `
  create table customers (id integer primary key, name varchar(20), country varchar(2), iban varchar(20));
  create table holds (id integer primary key, customer_id integer, amount integer, state varchar(10),
    foreign key (customer_id) references customers (id));
  insert into customers values (1, 'Ana Sample', 'PT', 'PT50'), (2, 'Ben Sample', 'FR', 'FR76');
  insert into holds values ${Array.from({ length: 620 }, (_, at) => `(${at + 1}, ${at < 610 ? 1 : 2}, ${at % 3}, 'open')`)};`;
const OWN = { field: 'customer_id', operator: 'Equal', value: '${{ record.id }}' };
const OPEN = { field: 'state', operator: 'Equal', value: 'open' };
const change = (write, rest = {}) =>
  flow([{ id: 'sweep', type: 'change', writes: [{ where: OWN, ...write }], ...rest }]);
const YES = { confirm: true };

onEachEngine((engine) => {
  async function start(workflows = {}, settings = {}) {
    const database = await createDatabase(engine, HOLDS);
    const server = await startServer({ workflows, settings: { database, collections: {}, ...settings } });
    const count = async (where) =>
      Number((await selectFrom(database, `select count(*) as n from holds where ${where}`))[0].n);

    return { server, count, write: (text) => execute(database, text) };
  }

  test('where writes the rows that were shown, and asks again once others match', async () => {
    const { server, count, write } = await start({
      close: change({ update: 'holds', set: { state: 'closed' }, increment: { amount: 1 } }),
    });
    const asked = await server.run('close', 1, { by: server.admin });
    await write(
      "update holds set customer_id = 2 where id = 7; insert into holds values (900, 1, 0, 'open')",
    );
    const again = await server.answer(asked, YES);

    expect(
      again.summary.question.changed.map(({ recordId, field, after }) => [recordId, field, after]),
    ).toEqual([
      ['7', '(matches)', false],
      ['900', '(matches)', true],
    ]);
    expect(await count("state = 'closed'")).toBe(0);

    await write('update holds set amount = 5 where id = 615');
    expect((await server.answer(again, YES)).runState).toBe('finished');
    expect([
      await count("state = 'closed' and customer_id = 1 and amount > 0"),
      await count("state = 'open'"),
    ]).toEqual([610, 11]);
  });

  test('where deletes, finds nothing without harm, and computes from each row as it still is', async () => {
    const { server, count, write } = await start({
      drop: change({ delete: 'holds' }, { mode: 'auto' }),
      label: change({ update: 'holds', set: { state: 'x${{ item.amount * 2 }}' } }),
    });
    const asked = await server.run('label', 2);
    await write('update holds set amount = 40 where id = 615');
    const again = await server.answer(asked, YES);
    expect(lastEntry(again).context.awaitingInputReason).toBe('values-changed');
    await server.answer(again, YES);
    expect(await count("state = 'x80'")).toBe(1);

    expect([(await server.run('drop', 1)).runState, (await server.run('drop', 1)).runState]).toEqual([
      'finished',
      'finished',
    ]);
    expect(await count('id > 0')).toBe(10);
  });

  test("a proposal's where keeps to the proposer's scope and masks, and is put again once others match", async () => {
    const scope = { field: 'customer_id', operator: 'Equal', value: 2 };
    const roles = {
      admin: SHOP_SETTINGS.roles.admin,
      clerk: { collections: { holds: { can: ['read', 'propose'], scope } } },
    };
    const { server, count, write } = await start(
      {},
      { roles, collections: { holds: { maskedFields: { amount: {} } } } },
    );
    const clerk = await server.person({ role: 'clerk' });
    const propose = (where) =>
      clerk.post('/api/approvals', {
        reason: 'Stale',
        writes: [{ update: 'holds', where, set: { state: 'closed' } }],
      });
    expect((await propose({ field: 'amount', operator: 'Equal', value: 1 })).text).toMatch(/masked/);
    expect((await propose({ ...OPEN, value: 'lost' })).text).toMatch(/No record of .*holds.* matches/);

    const { approvalRequestId: id } = (await propose(OPEN)).body;
    const approve = (revision) =>
      server.admin.post(`/api/approvals/${id}/decision`, { decision: 'approve', revision });
    await write("insert into holds values (900, 2, 0, 'open'), (901, 1, 0, 'open')");
    expect((await approve(0)).status).toBe(409);
    expect((await approve(1)).body.status).toBe('completed');
    expect([await count("state = 'closed'"), await count("state = 'closed' and customer_id = 2")]).toEqual([
      11, 11,
    ]);
  });

  const listing = flow([
    {
      id: 'holds',
      type: 'query',
      collection: 'holds',
      filter: { field: 'id', operator: 'In', value: [1, 620] },
      with: ['customer'],
    },
    {
      id: 'note',
      type: 'change',
      prompt: '${{ steps.holds.records.map(h, h.customer.name).join(" and ") }}',
      writes: [
        {
          update: 'holds',
          each: '${{ steps.holds.records }}',
          id: '${{ item.id }}',
          set: { state: '${{ item.customer.country }}' },
        },
      ],
    },
  ]);

  test('with gives each row its related record, and an answer rests on the link and on what was taken there', async () => {
    const { server, count, write } = await start({ listing });
    let run = await server.run('listing', 1);
    expect(run.summary.question.prompt).toBe('Ana Sample and Ben Sample');

    await write('update holds set customer_id = 1 where id = 620');
    run = await server.answer(run, YES);
    expect(run.summary.question.prompt).toBe('Ana Sample and Ana Sample');

    await write("update customers set country = 'ES' where id = 1");
    run = await server.answer(run, YES);
    expect(run.summary.question.changed).toMatchObject([
      { collectionName: 'customers', field: 'country', after: 'ES' },
    ]);

    await write("update customers set iban = 'ES91' where id = 1");
    expect((await server.answer(run, YES)).runState).toBe('finished');
    expect(await count("state = 'ES'")).toBe(2);
  });

  test('a masked field of a related record stays masked', async () => {
    const { server } = await start(
      { listing },
      { collections: { customers: { maskedFields: { name: {} } } } },
    );
    const run = await server.run('listing', 1);

    expect(run.summary.question.prompt).toBe('••••');
    expect((await server.admin.get(`/api/runs/${run.id}/detail`)).text).not.toContain('Sample');
  });
});
