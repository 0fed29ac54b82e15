import { existsSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadProject } from '../../src/config/project.ts';
import { countersign } from '../support/command.ts';
import { createProject, startServer } from '../support/server.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';

const check = ({ dir }, ...flags: string[]) => countersign(['check', '--dir', dir, ...flags]);
const warningsIn = ({ logs }) =>
  logs
    .filter(({ level }) => level === 40)
    .map(({ msg }) => msg)
    .join('\n');

test('a warning is printed and logged, and stops nothing', async () => {
  const server = await startServer({ workflows: { visit: flow([{ ...VISIT, due: '1d' }]) } });
  const warning = /^workflows\/visit.yaml:\d+: Warning: "due" does nothing/m;

  expect(await check(server)).toMatchObject({ code: 0, stdout: expect.stringMatching(warning) });
  expect(JSON.parse((await check(server, '--json')).stdout)).toMatchObject([{ severity: 'warning' }]);
  expect(warningsIn(server)).toMatch(warning);
  expect((await server.run('visit', 1)).runState).toBe('finished');
});

test('a value that must fail its step fails the check, and the workflow still starts', async () => {
  const server = await startServer({
    workflows: { ask: flow([ASK, { ...VISIT, set: { risk: 'banana' } }]) },
  });

  expect(await check(server)).toMatchObject({ code: 1, stdout: expect.stringContaining('takes a number') });
  expect(warningsIn(server)).toContain('takes a number');
  expect((await server.run('ask', 1)).summary.status).toBe('waiting');
});

test('check creates no store', async () => {
  const parent = flow([{ id: 'call', type: 'sub-workflow', workflow: 'child' }]);
  const project = createProject({ workflows: { parent, child: flow([VISIT]) } });

  expect(await check(project)).toMatchObject({ code: 0, stdout: expect.not.stringContaining('Warning') });
  expect(existsSync(join(project.dir, '.countersign/store.db'))).toBe(false);
});

test('a renamed file keeps its id and its webhook URL, also when its name changes with it', async () => {
  const server = await startServer({ workflows: { visit: flow([VISIT]), ask: flow([ASK]) } });
  const identities = async () =>
    (await server.admin.get('/api/workflows')).body.items.map(({ id, webhookUrl }) => id + webhookUrl).sort();
  const rename = (from: string, to: string) =>
    renameSync(join(server.dir, 'workflows', from), join(server.dir, 'workflows', to));
  const before = await identities();

  rename('visit.yaml', 'count.yml');
  server.write('workflows/count.yml', { name: 'visit', ...flow([ASK, VISIT]) });
  rename('ask.yaml', 'look.yaml');
  server.writeWorkflow('look', flow([ASK]));
  await server.restart();

  expect(await identities()).toEqual(before);
  expect(before).toHaveLength(2);
});

test('a store that the settings have left behind is named', async () => {
  const server = await startServer();
  const leftBehind = /countersign.yaml:\d+: Warning: .*\.countersign\/store.db/;
  expect(warningsIn(server)).toBe('');

  server.writeSettings({ store: 'sqlite:other.db' });
  await server.restart();

  expect(warningsIn(server)).toMatch(leftBehind);
  expect(await check(server)).toMatchObject({ code: 0, stdout: expect.stringMatching(leftBehind) });
});

test('init hides the columns that look like secrets, and says so', async () => {
  const { dir } = createProject({
    sql: `create table staff (id integer primary key, password text, "apiKey" text, token_count integer, hashtag text);
      create table sessions (token text primary key)`,
  });
  const project = join(dir, 'new');
  const { stdout } = await countersign([
    'init',
    '--dir',
    project,
    '--database',
    `sqlite:${join(dir, 'shop.db')}`,
  ]);

  expect(stdout).toContain('staff.password, staff.apiKey');
  expect(loadProject(project, {}).settings.collections).toEqual({
    staff: {
      hiddenFields: ['password', 'apiKey'],
      maskedFields: {},
      plainFields: [],
      relations: {},
      segments: {},
    },
  });
  expect(readFileSync(join(project, 'workflows/first-review.yaml'), 'utf8')).not.toMatch(/password|apiKey/);
  expect((await check({ dir: project })).code).toBe(0);
});
