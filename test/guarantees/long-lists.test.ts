import { expect, onTestFinished, test, vi } from 'vitest';
import * as today from '../../src/runtime/basis/today.ts';
import { createDatabase, execute, onEachEngine, selectFrom } from '../data/databases.ts';
import { lastEntry, startServer } from '../support/server.ts';
import { startService } from '../support/service.ts';
import { ALL_TRIGGERS } from '../support/shop.ts';

const COUNT = 40;
const TABLE = `create table orders (id integer primary key, total integer, status varchar(20), note varchar(20));
  insert into orders values ${Array.from({ length: COUNT }, (_, at) => `(${at + 1}, 10, 'open', null)`)};`;

const END = { id: 'end', type: 'end' };
const workflows = {
  all: {
    triggers: ALL_TRIGGERS,
    steps: [
      {
        id: 'open',
        type: 'query',
        collection: 'orders',
        filter: { field: 'status', operator: 'Equal', value: 'open' },
      },
      {
        id: 'each',
        type: 'for-each',
        in: 'open',
        workflow: 'close',
        mode: 'confirm',
        prompt: 'Close ${{ steps.open.records.map(each, string(each.total)).join(", ") }}?',
      },
      END,
    ],
  },
  close: {
    collection: 'orders',
    steps: [
      { id: 'close', type: 'update-data', mode: 'auto', set: { status: 'closed', total: 0 } },
      { id: 'tell', type: 'http', connector: 'crm', method: 'POST', mode: 'auto', path: '/closed' },
      END,
    ],
  },
};

onEachEngine((engine) => {
  /** Another program runs `meanwhile` during the call for the third order. */
  async function closeAll(meanwhile?: string) {
    const database = await createDatabase(engine, TABLE);
    const service = await startService(async (_, index) => {
      if (index === 2 && meanwhile) await execute(database, meanwhile);

      return {};
    });
    const connectors = { crm: { type: 'http', url: service.url } };
    const server = await startServer({ workflows, settings: { database, connectors, collections: {} } });
    const run = await server.answer(await server.run('all'), { confirm: true });
    const closed = await selectFrom(database, "select id from orders where status = 'closed'");

    return [lastEntry(run).context.awaitingInputReason ?? run.runState, closed.length];
  }

  test.each([
    ['a value of a row that is far ahead', `update orders set total = 9999 where id = ${COUNT}`],
    ['a value of a row that is done', 'update orders set total = 9999 where id = 1'],
    ['a new row', "insert into orders values (99, 10, 'open', null)"],
    ['a row that has left', `update orders set status = 'void' where id = ${COUNT}`],
  ])('%s stops the very next effect of a long for-each', async (_, meanwhile) => {
    expect(await closeAll(meanwhile)).toEqual(['values-changed', 3]);
  });

  test('a field that nobody saw does not', async () => {
    expect(await closeAll(`update orders set note = 'x' where id = ${COUNT}`)).toEqual(['finished', COUNT]);
  });

  test('a list that nobody else touches is read whole only once', async () => {
    const looks = vi.spyOn(today, 'lookAgain');
    onTestFinished(() => looks.mockRestore());

    expect(await closeAll()).toEqual(['finished', COUNT]);
    expect(looks.mock.calls.filter(([, readings]) => readings.length > COUNT)).toHaveLength(1);
  });
});
