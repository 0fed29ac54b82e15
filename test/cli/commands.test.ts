import { spawnSync } from 'node:child_process';
import {
  closeSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { parseWorkflow, workflowToYaml } from '../../src/definition/yaml.ts';
import { TWO_POOLS } from '../definition/bpmn-sketch.ts';
import { httpClient } from '../support/clients.ts';
import { countersign, MAIN } from '../support/command.ts';
import { listenOnLoopback } from '../support/loopback.ts';
import { createProject, startServer } from '../support/server.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';

const BPMN = fileURLToPath(new URL('../../../shared/data/bpmn', import.meta.url));
const inProject =
  ({ dir }) =>
  (line: string, options?) =>
    countersign([...line.split(' '), '--dir', dir], options);
const oneMessage = (pattern) => ({
  code: 1,
  stderr: expect.toSatisfy((text) => pattern.test(text) && text.trim().split('\n').length === 1),
});

test('users and tokens are managed beside a running server, and hold on the next call', async () => {
  const server = await startServer();
  const run = inProject(server);

  expect(await run('user add Zoé@Example.com --level user --role nope --team operations')).toMatchObject(
    oneMessage(/no role "nope".*support/),
  );
  await run(
    'user add Zoé@Example.com --level user --role local --team operations --tag country=FR --password-stdin',
    { input: 'a long password\r\n' },
  );
  expect(JSON.parse((await run('user list --json')).stdout)).toContainEqual(
    expect.objectContaining({ email: 'zoé@example.com', tags: { country: 'FR' } }),
  );

  const { stdout } = await run(
    'token create ZOÉ@example.com --for assistant --scope mcp:read --scope mcp:action',
  );
  const status = async () =>
    (await httpClient(() => server.url, stdout.trim()).get('/api/workflow-orchestrator/mcp-workflows'))
      .status;
  const [token] = JSON.parse((await run('token list --json')).stdout);

  expect(stdout).toMatch(/^cs_\S+\n$/);
  expect(token).toMatchObject({ kind: 'assistant', scopes: ['mcp:read', 'mcp:action'] });
  expect(JSON.stringify(await server.inStore('select * from tokens'))).not.toContain(stdout.trim());
  expect(await status()).toBe(200);

  await run('user disable zoé@example.com');
  expect(await status()).toBe(401);
  await run('user enable zoé@example.com');
  expect(await status()).toBe(200);
  await run(`token revoke ${token.id}`);
  expect(await status()).toBe(401);
});

test('check names the file, the line and a suggestion', async () => {
  const project = createProject({ settings: { mcp: { enabledTools: ['listWorkflow'] } } });
  project.write(
    'workflows/typo.yaml',
    'name: Typo\ncollection: customers\nsteps:\n  - { id: a, type: get-data, fields: [nmae] }\n  - { id: b, type: end }\n',
  );

  expect(await inProject(project)('check')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(
      /countersign\.yaml:\d+[\s\S]*"listWorkflows"[\s\S]*workflows\/typo\.yaml:4.*nmae[\s\S]*"name"/,
    ),
  });
});

test('a backup of a running store restores, with its parked run and its seal', async () => {
  const server = await startServer({ workflows: { ask: flow([ASK, VISIT]) } });
  const parked = await server.run('ask', 1);
  const file = join(server.dir, 'backup.db');
  const run = inProject(server);

  expect((await run(`backup ${file}`)).code).toBe(0);
  expect(await run(`backup ${file}`)).toMatchObject(oneMessage(/exists already/));
  await server.run('ask', 2);
  await server.stop();

  for (const suffix of ['', '-wal', '-shm'])
    rmSync(join(server.dir, `.countersign/store.db${suffix}`), { force: true });
  copyFileSync(file, join(server.dir, '.countersign/store.db'));
  await server.restart();

  expect((await server.admin.get('/api/runs')).body.items).toHaveLength(1);
  expect((await server.answer(parked)).runState).toBe('finished');
  expect((await run('audit verify')).code).toBe(0);
});

test('each failure to start is one clear message', async () => {
  const server = await startServer();
  const project = createProject();
  const run = inProject(project);
  const taken = await listenOnLoopback(() => {});
  const { port } = new URL(taken.url);

  expect(await inProject(server)('serve --port 0')).toMatchObject(oneMessage(/Another Countersign server/));
  expect(await run(`serve --port ${port}`)).toMatchObject(oneMessage(/Port \d+ is taken/));
  expect(await run('runtime')).toMatchObject(oneMessage(/postgres/));

  taken.close();
  for (const key of ['database', 'store']) {
    project.writeSettings({ [key]: `postgres://someone:hunter2@127.0.0.1:${port}/none` });
    const failure = await run('serve --port 0');
    expect(failure).toMatchObject(oneMessage(new RegExp(`${key}.*ECONNREFUSED`)));
    expect(failure.stderr).not.toContain('hunter2');
  }

  await server.inStore("insert into migrations (name) values ('from-the-future')");
  await server.stop();
  const before = readFileSync(join(server.dir, '.countersign/store.db'));
  expect(await inProject(server)('serve --port 0')).toMatchObject(oneMessage(/newer release/));
  expect(readFileSync(join(server.dir, '.countersign/store.db')).equals(before)).toBe(true);
});

test('an actions.mjs in another encoding or with bad syntax is one clear message', async () => {
  const project = createProject();

  writeFileSync(join(project.dir, 'actions.mjs'), "export default ['é'];", 'latin1');
  expect(await inProject(project)('check')).toMatchObject(oneMessage(/actions.mjs: .*again as UTF-8/));

  project.write('actions.mjs', 'export default [;');
  expect((await inProject(project)('check')).stderr).toBe(
    "actions.mjs: it cannot be loaded. SyntaxError: Unexpected token ';'\n",
  );
});

test.skipIf(!existsSync('/dev/full'))(
  'output that meets a full disk is a failure, in one message',
  async () => {
    const { dir } = await startServer({ workflows: { ask: flow([ASK]) } });

    for (const line of ['workflow export ask', 'token create admin@example.com --for api']) {
      const full = openSync('/dev/full', 'w');
      const { status: code, stderr } = spawnSync(process.execPath, [MAIN, ...line.split(' '), '--dir', dir], {
        stdio: ['ignore', full, 'pipe'],
        encoding: 'utf8',
      });
      closeSync(full);

      expect({ code, stderr }).toMatchObject(oneMessage(/no space left/));
    }
  },
);

test('a slip in an argument is named, and changes nothing', async () => {
  const server = await startServer({ workflows: { old: flow([ASK], { name: 'Review' }) } });
  const run = inProject(server);

  expect(await run('audit verify --checkpoint 12:cut-sho')).toMatchObject(oneMessage(/Copy it whole/));
  expect(await run(`backup ${server.dir}/absent/a.db`)).toMatchObject(oneMessage(/no folder .*absent/));
  expect(await run(`workflow import ${server.dir}`)).toMatchObject(oneMessage(/There is no file/));
  expect(await run(`workflow import ${server.dir}/workflows/old.yaml`)).toMatchObject(
    oneMessage(/old.yaml is named "Review" already/),
  );
  expect(existsSync(join(server.dir, 'workflows/review.yaml'))).toBe(false);

  await run('user disable admin@example.com');
  const { checkpoint } = JSON.parse((await run('audit verify --json')).stdout);
  expect((await run(`audit verify --checkpoint ${checkpoint}`)).code).toBe(0);
});

test('a workflow goes out as BPMN and comes in again', async () => {
  const [source, target] = [createProject({ workflows: { Visite: flow([ASK, VISIT]) } }), createProject()];
  target.write('visit.bpmn', (await inProject(source)('workflow export visite --format bpmn')).stdout);

  expect((await inProject(target)(`workflow import ${join(target.dir, 'visit.bpmn')}`)).code).toBe(0);
  expect((await inProject(target)('workflow export Visite')).stdout).toBe(
    (await inProject(source)('workflow export Visite')).stdout,
  );
  expect(await inProject(target)(`workflow import ${join(target.dir, 'visit.bpmn')}`)).toMatchObject(
    oneMessage(/exists already/),
  );
});

test('an import takes the pool that is named, and check fails until what it lists is resolved', async () => {
  const project = createProject();
  const run = inProject(project);
  const command = `workflow import ${join(project.dir, 'shop.bpmn')} --collection customers`;
  project.write('shop.bpmn', TWO_POOLS);

  expect(await run(command)).toMatchObject({ code: 1, stderr: expect.stringContaining('"Shop" (p)') });
  expect(await run(`${command} --pool Shop`)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('- The boundary event "LATE"'),
  });

  const refused = await run('check');
  expect([refused.code, refused.stdout + refused.stderr]).toEqual([
    1,
    expect.stringMatching(/shop\.yaml:\d+.*boundary event "LATE"/),
  ]);

  const { workflow } = parseWorkflow(readFileSync(join(project.dir, 'workflows/shop.yaml'), 'utf8'));
  for (const step of workflow.steps) delete step.unresolved;
  project.write('workflows/shop.yaml', workflowToYaml(workflow));
  expect((await run('check')).code).toBe(0);
});

test.skipIf(!existsSync(BPMN))(
  'the reference diagrams A.1.0 and A.2.0 of the BPMN interchange group import and run',
  async () => {
    const server = await startServer();

    for (const diagram of ['A.1.0', 'A.2.0']) {
      rmSync(join(server.dir, 'workflows'), { recursive: true, force: true });
      mkdirSync(join(server.dir, 'workflows'));
      expect(
        (await inProject(server)(`workflow import ${BPMN}/${diagram}.bpmn --collection customers`)).code,
      ).toBe(0);
      await server.restart();

      let run = await server.run((await server.admin.get('/api/workflows')).body.items[0].name, 1);
      while (run.summary.question)
        run = await server.answer(run, { answer: run.summary.question.options?.at(-1) });

      expect(run).toMatchObject({
        runState: 'finished',
        workflowHistory: { length: expect.toSatisfy((steps) => steps > 3) },
      });
    }
  },
);
