import { expect, test } from 'vitest';
import { invoke } from '../../src/actions/invoke.ts';
import { COMMAND_LINE } from '../../src/audit/log.ts';
import { createDatabase, onEachEngine } from '../data/databases.ts';
import { httpClient } from '../support/clients.ts';
import { addUserTo, spawnServer } from '../support/command.ts';
import { createProject } from '../support/server.ts';
import { flow } from '../support/shop.ts';
import { on, startWithActions } from './company.ts';

const action = (name: string, run) => ({ name, collection: 'customers', run });
const execute = (server, name: string) => server.admin.post('/api/actions/execute', on(name));
const writesIn = async (server) =>
  (await server.activity('type=write&collectionName=customers')).map(
    ({ action, status }) => `${action} ${status}`,
  );

onEachEngine((engine) => {
  test('a transaction loses no update, and leaves nothing when it throws or hangs', async () => {
    const database = await createDatabase(
      engine,
      'create table customers (id $serial, visits integer); insert into customers values (1, 0)',
    );
    async function visit(data) {
      await data.update('customers', 1, { visits: (await data.get('customers', 1)).visits + 1 });
    }
    const server = await startWithActions(
      [
        action('visit', ({ data }) => data.transaction(visit)),
        action('outer', ({ data }) => data.transaction(() => visit(data))),
        action('undo', ({ data, refuse }) =>
          data.transaction((inner) => visit(inner).then(() => refuse('No.'))),
        ),
        action(
          'leave',
          ({ data }) =>
            new Promise(
              (resolve) =>
                void data.transaction((inner) =>
                  visit(inner).then(() => new Promise(() => resolve('Left.'))),
                ),
            ),
        ),
      ],
      { settings: { database, collections: {} } },
    );

    expect((await execute(server, 'undo')).text).toContain('No.');
    expect(await writesIn(server)).toEqual(['update failed', 'executeAction failed']);
    await execute(server, 'leave');
    await Promise.all(
      Array.from({ length: 20 }, (_, index) => execute(server, index % 2 ? 'visit' : 'outer')),
    );

    expect((await server.admin.post('/api/data/list', { collectionName: 'customers' })).body.records).toEqual(
      [{ id: 1, visits: 20 }],
    );
    expect((await writesIn(server)).filter((each) => each === 'update completed')).toHaveLength(20);
  });
});

test('an action that writes and then refuses is unknown, and names its writes', async () => {
  const server = await startWithActions([
    action('half', async ({ data, refuse }) => {
      await data.create('orders', { customer_id: 1, total: 5, status: 'refund' });
      await data.update('customers', 1, { note: 'private' });
      refuse('The bank said no.');
    }),
  ]);

  expect((await execute(server, 'half')).text).toMatch(
    /said no.*created .{2}orders.{5}4.*updated note of(?!.*private)/,
  );
  expect(await writesIn(server)).toEqual(['update completed', 'executeAction unknown']);
});

test('an outcome has the result and the changes, and the action its run', async () => {
  const server = await startWithActions([]);
  const outcomeOf = (run) =>
    invoke(
      server.core,
      { author: COMMAND_LINE, key: 'key', runId: 7, basis: {} },
      {
        action: { ...action('any', run), scope: 'global' },
        user: server.admin.user,
        records: [],
        values: {},
        runId: 7,
      },
    );

  expect(
    await outcomeOf(async ({ data, runId }) => ({
      runId,
      at: new Date(0),
      risk: (await data.update('customers', 1, { risk: 1 })).risk,
    })),
  ).toEqual({
    kind: 'done',
    deltas: [],
    result: { values: { message: 'Done.', result: { runId: 7, at: '1970-01-01T00:00:00.000Z', risk: 1 } } },
    changes: [{ collection: 'customers', recordId: '1', before: { risk: 90 }, after: { risk: 1 } }],
  });
  expect(await outcomeOf(() => ({ message: 'Sent.', text: 'x'.repeat(300_000) }))).toEqual({
    kind: 'done',
    deltas: [],
    result: { values: { message: expect.stringMatching(/^Sent\. Its result was not kept/) } },
    changes: [],
  });
});

test("a later step reads an action's result", async () => {
  const steps = [
    { id: 'quote', type: 'trigger-action', mode: 'auto', action: 'quote' },
    {
      id: 'end',
      type: 'end',
      output: '${{ steps.quote.result.price }} for run ${{ steps.quote.result.runId }}',
    },
  ];
  const server = await startWithActions([action('quote', ({ runId }) => ({ price: 12.5, runId }))], {
    workflows: { quote: flow(steps) },
  });

  expect((await server.run('quote', 1)).summary.output).toBe('12.5 for run 1');
});

test('a list has every match or is refused, and so is a key that it does not know', async () => {
  let query: object;
  const server = await startWithActions([
    action('count', async ({ data }) => `${(await data.list('orders', query)).records.length} orders`),
  ]);
  server.shop.exec(`with recursive n (i) as (select 4 union all select i + 1 from n where i < 1001)
    insert into orders select i, 3, 1, 'open' from n`);
  const filters = { field: 'status', operator: 'Equal', value: 'open' };
  const cases: [object, string][] = [
    [{ filters }, '998 orders'],
    [{ pagination: { size: 40 } }, '40 orders'],
    [{}, 'More than 1,000 records match'],
    [{ filter: filters }, 'Unrecognized key'],
    [{ filters: { field: 'status', operator: 'Present', valeu: 1 } }, 'not valid'],
  ];

  for (const [given, answer] of cases) {
    query = given;
    expect((await execute(server, 'count')).text).toContain(answer);
  }
});

test("an action's stray errors do not end the server, nor its timers keep it alive", async () => {
  const { dir } = createProject({
    files: {
      'actions.mjs': `setInterval(() => {}, 1000);
        export default [{ name: 'stray', collection: 'customers', async run({ data }) {
          Promise.reject('stray text');
          await data.transaction(() => { import('node:fs/promises').then((fs) => fs.readFile('no-such-file')); });
          setTimeout(() => { throw new Error('stray throw'); });
          setInterval(() => {}, 1000);
        } }];`,
    },
  });
  const token = await (await addUserTo(dir, 'ana@example.com'))('api');
  const server = await spawnServer(dir);
  const call = () => httpClient(() => server.url, token).post('/api/actions/execute', on('stray'));

  await call();
  for (const text of ['stray text', 'no-such-file', 'stray throw'])
    await expect.poll(() => server.output.stderr).toContain(text);

  expect((await call()).status).toBe(200);
  expect((await server.kill()).code).toBe(0);
});

test("an uncaught error of the server's own still ends it", async () => {
  const { dir } = createProject({ files: { 'actions.mjs': 'export default [];' } });
  const fault = "process.on('SIGUSR2',()=>Promise.reject(Error('own-fault')))";
  const server = await spawnServer(dir, [], { NODE_OPTIONS: `--import=data:text/javascript,${fault}` });

  expect(await server.kill('SIGUSR2')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('own-fault'),
  });
});
