import { expect, test } from 'vitest';
import { WITHHELD_ERROR } from '../../src/runs/withheld-errors.ts';
import { startServer } from '../support/server.ts';
import { flow } from '../support/shop.ts';
import { MARKERS, SQL, startServices } from './company.ts';

const named = (id: number) => ({
  id: 'other',
  type: 'query',
  collection: 'customers',
  filter: { field: 'id', operator: 'Equal', value: id },
});
const NAME = 'steps.other.records[0].name';

async function start(steps) {
  const { settings } = await startServices();
  const server = await startServer({
    sql: SQL,
    settings,
    workflows: { job: flow(steps) },
    files: {
      'actions.mjs': `export default [{
        name: 'tell', collection: 'customers', scope: 'single', form: { to: { type: 'string' } },
        run: ({ values, refuse }) => refuse('Not to ' + values.to),
      }];`,
    },
  });
  const local = await server.person({ role: 'local', level: 'admin' });
  const run = await server.run('job', 1);
  const read = async (path: string) => {
    const { status, body } = await local.get(path);
    expect(status, path).toBe(200);

    return body;
  };
  const paths = ['/api/runs', `/api/runs/${run.id}`, `/api/runs/${run.id}/detail`, '/api/activity'];

  return { run, read, seenByLocal: async () => JSON.stringify(await Promise.all(paths.map(read))) };
}

const FAILING = {
  'a change': {
    type: 'change',
    mode: 'auto',
    writes: [{ update: 'cards', id: `\${{ ${NAME} }}`, set: { label: 'Red' } }],
  },
  'an action': { type: 'trigger-action', mode: 'auto', action: 'tell', values: { to: `\${{ ${NAME} }}` } },
};

test.each(Object.entries(FAILING))(
  'the error of %s is for those who may read what it drew on',
  async (_, step) => {
    const outside = await start([named(2), { id: 'fail', ...step }]);
    const seen = await outside.seenByLocal();

    expect(outside.run.summary.message).toContain(MARKERS.outOfScope);
    expect(seen).toContain(WITHHELD_ERROR);
    expect(seen).not.toContain(MARKERS.outOfScope);

    const inside = await start([named(3), { id: 'fail', ...step }]);

    expect((await inside.read(`/api/runs/${inside.run.id}`)).summary.message).toContain('Cleo Sample');
    expect(await inside.seenByLocal()).not.toContain(WITHHELD_ERROR);
  },
);

test('what a later step makes of an error is withheld like the error', async () => {
  const { run, seenByLocal } = await start([
    named(2),
    { id: 'fail', ...FAILING['a change'], onError: 'end' },
    { id: 'end', type: 'end', output: '${{ steps.fail.error }}' },
  ]);

  expect(run.summary.output).toContain(MARKERS.outOfScope);
  expect(await seenByLocal()).not.toContain(MARKERS.outOfScope);
});

test.each([
  ['count', {}],
  ['figures', { aggregate: { highest: { max: 'id' } } }],
])('the %s of a query without rows are for those who may read its collection', async (_, terms) => {
  const none = { type: 'query', filter: { field: 'id', operator: 'Equal', value: 99 }, ...terms };
  const { run, read } = await start([
    { id: 'scoped', collection: 'cards', ...none },
    { id: 'closed', collection: 'copies', ...none },
    { id: 'end', type: 'end', output: '${{ steps.closed.count }}' },
  ]);
  const { steps, summary } = await read(`/api/runs/${run.id}/detail`);

  expect(run.summary.output).toBe(0);
  expect(steps[0]).toMatchObject({ isWithheld: false, result: { count: 0 } });
  expect(steps[1].isWithheld).toBe(true);
  expect(steps[1].result).toBeUndefined();
  expect(summary.output).toBeUndefined();
});
