import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import seed from '../../examples/demo/seed.mjs';
import { createDatabase, EVERYTHING, execute, onEachEngine, open } from '../data/databases.ts';
import { countersign } from '../support/command.ts';
import { hasMariadb } from '../support/mariadb.ts';
import { createProject } from '../support/server.ts';
import { startService } from '../support/service.ts';
import { ASK, flow, SHOP_SQL, VISIT } from '../support/shop.ts';

const run = (dir: string, ...rest: string[]) => countersign(['test', '--dir', dir, ...rest]);

test("the cookbook's cases pass, and reach every step and branch of its recipes", async () => {
  const { dir, shop, write } = createProject({ sql: '' });
  const [demo, services] = ['demo/countersign', 'cookbook/services'].map((file) =>
    parse(readFileSync(`examples/${file}.yaml`, 'utf8')),
  );
  seed(shop);
  for (const example of ['demo', 'cookbook']) cpSync(`examples/${example}`, dir, { recursive: true });
  write('countersign.yaml', {
    ...demo,
    ...services,
    connectors: { ...demo.connectors, ...services.connectors },
  });
  write(
    '.env',
    'SMTP_URL=smtp://mail.invalid\nPROCESSOR_URL=http://processor.invalid\nIDENTITY_URL=http://identity.invalid\nPAYMENTS_URL=http://payments.invalid\nPAYMENTS_SECRET=a\nPAYMENTS_WEBHOOK_SECRET=b',
  );
  const { code, stdout } = await run(dir);

  expect(stdout).not.toMatch(
    /FAIL|Not reached|No case runs "(Void|Refund part|Refund by|Close|Onboard|Verify|Hand over|Reassign|Sign|Change prices|Send|Write off|Reject|Refund within)/,
  );
  expect([code, stdout]).toEqual([0, expect.stringContaining('29 cases: 29 passed')]);
});

test.each([SHOP_SQL, 'create table notes (id integer primary key)'])(
  'what init writes passes',
  async (sql) => {
    const dir = join(createProject({ sql }).dir, 'new');
    await countersign(['init', '--dir', dir, '--database', `sqlite:${join(dir, '../shop.db')}`]);

    expect(await run(dir)).toMatchObject({ code: 0, stdout: expect.stringContaining('0 failed') });
  },
);

test("a case stands in for a call's headers and pages, and no token is asked for", async () => {
  const { url, requests } = await startService();
  const auth = { type: 'oauth2', tokenUrl: url, clientId: 'a', clientSecret: 'b' };
  const steps = [
    {
      id: 'list',
      type: 'http',
      connector: 'crm',
      headers: { 'X-Id': '${{ record.id }}' },
      pages: { items: 'body', next: 'link' },
    },
    { id: 'done', type: 'end', output: ['${{ size(steps.list.items) }}', '${{ steps.list.headers.etag }}'] },
  ];
  const line = {
    step: 'list',
    sends: { headers: { 'X-Id': 1 } },
    returns: { items: [7, 8], headers: { etag: 'a' } },
  };
  const { dir } = createProject({
    settings: { connectors: { crm: { type: 'http', url, auth } } },
    workflows: { list: flow(steps) },
    files: {
      'tests/list.yaml': {
        name: 'Two',
        workflow: 'list',
        record: 1,
        script: [line],
        expect: { output: [2, 'a'] },
      },
    },
  });

  expect(await run(dir)).toMatchObject({ code: 0, stdout: expect.stringContaining('1 passed') });
  expect(requests).toEqual([]);
});

const WRONG = `name: Wrong <on> "purpose"
workflow: visit
record: 7
given:
  customers:
    7: { name: New, password_hash: hidden }
    1: { risk: 1 }
expect:
  records:
    customers:
      7: { visits: 2, password_hash: hidden }
`;

onEachEngine((engine) => {
  test('a wrong expectation fails with its place, and the database is unchanged', async () => {
    const database = await createDatabase(engine, SHOP_SQL.replace('code text', 'code varchar(9)'));
    const { dir } = createProject({
      workflows: { visit: flow([VISIT]) },
      settings: { database: '${NOT_SET}' },
      files: { 'tests/wrong.yaml': WRONG },
    });
    const company = await open(database);
    const rows = () => company.as(EVERYTHING).list('customers', {});
    const before = await rows();
    const { code, stdout } = await run(dir, '--database', database, '--junit', join(dir, 'results.xml'));

    expect(code).toBe(1);
    expect(stdout).toMatch(
      /tests\/wrong.yaml:11: Step "visit": .*\n +expected: \{"visits":2,.*\n +got: +\{"visits":1,"password_hash":"hidden"\}/,
    );
    expect(readFileSync(join(dir, 'results.xml'), 'utf8')).toMatch(
      /tests="1" failures="1".*name="Wrong &#60;on&#62; &#34;purpose&#34;".*<failure/s,
    );
    expect(await rows()).toEqual(before);
    expect(existsSync(join(dir, '.countersign'))).toBe(false);
    await expect(execute(database, 'select * from countersign_receipts')).rejects.toThrow();
  });
});

test.skipIf(!hasMariadb)('a write that a rollback cannot undo is refused', async () => {
  const database = await createDatabase(
    'mysql',
    `create table customers (id integer primary key, visits integer); insert into customers values (1, 0);
     create table visits_log (id integer primary key) engine = MyISAM;
     create trigger logged after update on customers for each row insert into visits_log values (new.visits)`,
  );
  const log = { id: 'log', type: 'change', mode: 'auto', writes: [{ create: 'visits_log', set: { id: 1 } }] };
  const { dir } = createProject({
    workflows: { visit: flow([VISIT]), log: flow([log]) },
    settings: { database, collections: {}, roles: {} },
    files: { 'tests/a.yaml': ['visit', 'log'].map((workflow) => ({ name: workflow, workflow, record: 1 })) },
  });
  const { stdout } = await run(dir);

  expect(stdout).toContain('cannot be tried and rolled back');
  expect(stdout).toContain('0 passed, 2 failed');
  expect((await (await open(database)).as(EVERYTHING).list('visits_log', {})).records).toEqual([]);
});

test('each mistake in a case is named with its line, and what no case reaches is listed', async () => {
  const call = { id: 'call', type: 'trigger-action', mode: 'auto', action: 'charge', onError: 'end' };
  const past = {
    id: 'past',
    type: 'query',
    collection: 'terms',
    filter: { field: 'ends', operator: 'Past' },
  };
  const cases = [
    [{ workflow: 'ask' }, /Step "ask": It asks a person, and the script has no line/],
    [{ workflow: 'call' }, /Step "call": It makes an outside call/],
    [{ workflow: 'call', expect: { status: 'waiting' } }, /It makes an outside call/],
    [{ workflow: 'aks' }, /There is no workflow "aks".*"ask"/],
    [{ workflow: 'ask', as: { role: 'suport' } }, /no role "suport"/],
    [{ workflow: 'ask', record: 99 }, /The run was refused: .*no record/],
    [{ workflow: 'ask', record: 99, expect: { status: 'refused' } }, /^ok/],
    [{ workflow: 'ask', record: 99, expect: { status: 'refused', path: ['ask'] } }, /so it has no "path"/],
    [
      {
        workflow: 'ask',
        record: 99,
        expect: { status: 'refused', records: { customers: { 1: { risk: 1 } } } },
      },
      /record 1 of "customers" is not as expected/,
    ],
    [
      {
        workflow: 'ask',
        record: 99,
        script: [{ step: 'ask', confirm: true }],
        expect: { status: 'refused' },
      },
      /never asked/,
    ],
    [
      { workflow: 'ask', script: [{ step: 'ask', confirm: true, as: { role: 'admin', team: 'finance' } }] },
      /This run is for the team/,
    ],
    [{ workflow: 'ask', script: [{ step: 'ask', confirm: true, as: { team: 'operations' } }] }, /^ok/],
    [{ workflow: 'ask', script: [{ step: 'ask', answer: 'Yes' }] }, /no options/],
    [{ workflow: 'ask', script: [{ step: 'asc', confirm: true }] }, /no step "asc"/],
    [
      {
        workflow: 'ask',
        script: [
          { step: 'ask', confirm: true },
          { step: 'ask', confirm: true },
        ],
      },
      /never asked/,
    ],
    [
      { workflow: 'ask', script: [{ step: 'ask', confirm: true }], expect: { path: ['ask', 'visit'] } },
      /Step "ask": The run took another way/,
    ],
    [{ workflow: 'ask', given: { customers: { 1: { rsk: 1 } } } }, /no field "rsk"/],
    [{ workflow: 'visit', as: { role: 'reader' } }, /It failed: Your role may not update/],
    [
      { workflow: 'hear', script: [{ step: 'hear', returns: { data: null } }], expect: { output: [null] } },
      /^ok/,
    ],
    [{ workflow: 'hear', script: [{ step: 'hear', returns: 1, sends: { to: 'x' } }] }, /sends nothing/],
    [{ workflow: 'pause', script: [{ step: 'pause', after: '13d' }] }, /still paused/],
    [
      { workflow: 'call', script: [{ step: 'call', returns: 'Charged' }], expect: { output: 'Charged' } },
      /^ok/,
    ],
    [
      {
        workflow: 'pause',
        now: '2030-01-01T00:00:00Z',
        script: [{ step: 'pause', after: '14d' }],
        expect: { output: 1 },
      },
      /^ok/,
    ],
  ];
  const { dir } = createProject({
    sql: `${SHOP_SQL} create table terms (id integer primary key, ends date); insert into terms values (1, '2030-01-10'), (2, '2030-02-01')`,
    workflows: {
      ask: flow([ASK]),
      visit: flow([VISIT]),
      call: flow([call, { id: 'end', type: 'end', output: '${{ steps.call.message }}' }]),
      hear: flow([
        { id: 'hear', type: 'wait', event: 'result', key: '${{ record.id }}' },
        { id: 'end', type: 'end', output: ['${{ steps.hear.data }}'] },
      ]),
      pause: flow([
        { id: 'pause', type: 'wait', for: '14d' },
        past,
        { id: 'end', type: 'end', output: '${{ steps.past.count }}' },
      ]),
    },
    files: {
      'actions.mjs':
        "export default [{ name: 'charge', collection: 'customers', run: () => process.exit(9) }];",
      'tests/cases.yaml': cases.map(([rest], index) => ({ name: `Case ${index}`, record: 1, ...rest })),
      'tests/misspelt.yaml': '\uFEFFname: A\r\nworkflow: ask\r\nexpects: {}\r\n',
    },
  });
  const { code, stdout } = await run(dir);
  const reports = stdout.split(/^(?=ok|FAIL|Not reached)/m);

  expect(code).toBe(1);
  for (const [index, [, report]] of cases.entries()) expect(reports[index]).toMatch(report);
  expect(reports[cases.length]).toMatch(/tests\/misspelt.yaml:3: .*"expects"/);
  expect(stdout).toContain('Not reached in "call": onError of "call".');
  expect(stdout).toContain('Not reached in "visit": the step "end".');
});
