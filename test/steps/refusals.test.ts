import { expect, test } from 'vitest';
import { lastEntry, pathOf, startServer } from '../support/server.ts';
import { flow, SHOP_SETTINGS, VISIT } from '../support/shop.ts';

const require = {
  that: 'record.balance > 50',
  message: 'A balance of ${{ record.balance }} is too low.',
  otherwise: 'refused',
};
const polite = (step) =>
  flow([
    { ...VISIT, require, ...step },
    { id: 'done', type: 'end', output: '${{ steps.visit.error }}' },
    { id: 'refused', type: 'end', output: '${{ steps.visit.error }}' },
  ]);

test.each(['auto', 'confirm'])(
  'in %s mode, a false require ends the run with its sentence, and frees the record',
  async (mode) => {
    const server = await startServer({ workflows: { visit: polite({ mode, onError: 'done' }) } });
    const run = await server.run('visit', 3);

    expect(pathOf(run)).toEqual(['visit', 'refused']);
    expect(run.summary).toMatchObject({
      status: 'finished',
      output: 'A balance of 5.00 is too low.',
      message: 'The run finished at "refused". A balance of 5.00 is too low.',
    });
    expect(server.customer(3).visits).toBe(0);
    expect(JSON.stringify(await server.activity())).not.toContain('too low');
    expect((await server.run('visit', 3)).id).not.toBe(run.id);
  },
);

test('a require that has become false since the confirmation is refused with the values of today', async () => {
  const server = await startServer({ workflows: { visit: polite({ mode: 'confirm' }) } });
  const [late, timely] = [await server.run('visit', 1), await server.run('visit', 2)];
  server.shop.exec('update customers set balance = 7 where id = 1');

  expect((await server.answer(late, { confirm: true })).summary.output).toBe('A balance of 7.00 is too low.');
  expect((await server.answer(timely, { confirm: true })).summary).toMatchObject({
    output: null,
    message: 'The run finished at "done".',
  });
});

test('without otherwise, the message is the error of the step', async () => {
  const server = await startServer({
    workflows: { visit: flow([{ ...VISIT, require: { ...require, otherwise: undefined } }]) },
  });

  expect(lastEntry(await server.run('visit', 3)).context.error).toBe('A balance of 5.00 is too low.');
});

test('a message that quotes a masked value is kept from those for whom it is masked', async () => {
  const collections = {
    customers: { ...SHOP_SETTINGS.collections.customers, maskedFields: { balance: {} } },
  };
  const server = await startServer({ workflows: { visit: polite() }, settings: { collections } });
  const { id } = await server.run('visit', 3);

  expect((await server.admin.get(`/api/runs/${id}/detail`)).text).not.toContain('5.00');
});
