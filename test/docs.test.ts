import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { createProgram } from '../src/cli/program.ts';
import { loadProject } from '../src/config/project.ts';
import { POOL_SIZE } from '../src/db/pooled.ts';
import { OPERATIONS, TOOLS } from '../src/operations/registry.ts';
import { POOL_SIZE as QUEUE_POOL } from '../src/runtime/queues/shared.ts';
import { POOL_SIZE as STORE_POOL } from '../src/store/postgres.ts';
import { createProject, startServer } from './support/server.ts';

const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  'SECURITY.md',
  'CHANGELOG.md',
  ...readdirSync('docs')
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`),
];

const read = (page) => readFileSync(page, 'utf8');
const rowsOf = (page) =>
  [...read(page).matchAll(/^\| (`.*)\|$/gm)].map(([, row]) =>
    row.split('|').map((cell) => cell.replaceAll('`', '').trim()),
  );
const blocksOf = (page, language) =>
  [...read(page).matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, 'gs'))].map(([, block]) => block);

function commandsOf(parent, prefix = '') {
  return parent.commands.flatMap((command) =>
    command.commands.length > 0
      ? commandsOf(command, `${command.name()} `)
      : [{ name: prefix + command.name(), flags: command.options.map(({ long }) => long) }],
  );
}

const COMMANDS = commandsOf(createProgram());
const commandIn = (line) => COMMANDS.find(({ name }) => `${line} `.startsWith(`${name} `));
const flagsIn = (line) => line.match(/(?<=[ [])--[a-z-]+/g) ?? [];

test('every link between pages leads somewhere, and the README lists every page', () => {
  for (const page of PAGES) {
    for (const [, target, anchor] of read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)) {
      const path = target ? join(dirname(page), target) : page;
      expect(existsSync(path), `${page} links to ${target}`).toBe(true);
      if (anchor)
        expect(
          read(path)
            .toLowerCase()
            .replace(/[^\w\n# -]/g, '')
            .replaceAll(' ', '-'),
        ).toContain(`#-${anchor}\n`);
    }
  }
  for (const page of PAGES.slice(1)) expect(read('README.md')).toContain(`(${page})`);
});

test('the table of routes is that of the operations', () => {
  const documented = rowsOf('docs/http-api.md').filter((row) => row.length === 4);
  const declared = OPERATIONS.map(({ method, path, name, access }) =>
    [`${method} ${path}`, name, access.tool ?? access].join(),
  );

  expect(documented.map((row) => row.slice(0, 3).join()).sort()).toEqual(declared.sort());
});

test('the table of tools has every tool with its scopes', () => {
  const documented = rowsOf('docs/mcp-tools.md').filter(([, scopes]) => scopes.startsWith('mcp:'));

  expect(documented.map(([name, scopes]) => `${name} ${scopes}`).sort()).toEqual(
    TOOLS.map(({ access }) => [access.tool, ...access.scopes].join(' ')).sort(),
  );
});

test('the table of commands has every command with its flags', () => {
  const ownFlags = (flags) => flags.filter((flag) => flag !== '--dir' && flag !== '--json');

  expect(
    rowsOf('docs/commands.md')
      .map(([line]) => [commandIn(line)?.name, ...flagsIn(line)].join())
      .sort(),
  ).toEqual(COMMANDS.map(({ name, flags }) => [name, ...ownFlags(flags)].join()).sort());
});

test('the counts of connections and the ports of the containers are the real ones', () => {
  // One more connection listens for the other processes.
  const toStore = STORE_POOL + QUEUE_POOL + 1;
  const [, first, last] = /:(\d+)-(\d+):/.exec(parse(read('compose.yaml')).services.server.ports[0]);

  expect(read('docs/deployment.md')).toContain(`up to ${toStore} connections to it and ${POOL_SIZE} to each`);
  expect(read('docs/your-database.md')).toContain(
    `${POOL_SIZE} connections for each process, and ${toStore} more`,
  );
  expect(read('docs/deployment.md')).toContain(`ports ${first} and ${last}`);
});

test('every command in an example exists, with its flags', () => {
  const lines = PAGES.flatMap((page) => blocksOf(page, 'sh')).flatMap((block) => [
    ...block.matchAll(/^(?:npx )?countersign (.*)$/gm),
  ]);

  expect(lines.length).toBeGreaterThan(10);
  for (const [, line] of lines)
    expect(commandIn(line)?.flags, line).toEqual(expect.arrayContaining(flagsIn(line)));
});

test.each([
  ['docs/connectors-and-ai.md', 0],
  ['docs/deployment.md', 0],
  ['docs/deployment.md', 1],
  ['docs/notices.md', 0],
  ['docs/oauth.md', 0],
])('the settings in %s load, example %i', (page, position) => {
  const settings = parse(blocksOf(page, 'yaml')[position]);
  const variables = {
    BILLING_KEY: 'a',
    AI_KEY: 'b',
    SMTP_URL: 'smtp://example.com',
    SLACK_WEBHOOK: 'https://example.com',
    STORE_URL: 'postgres://example.com/store',
  };

  expect(Object.keys(loadProject(createProject({ settings }).dir, variables).settings)).toEqual(
    expect.arrayContaining(Object.keys(settings)),
  );
});

test("the README's workflow runs, and the server has the documented metrics and routes", async () => {
  const server = await startServer({ files: { 'workflows/verify.yaml': blocksOf('README.md', 'yaml')[1] } });
  expect(readFileSync('examples/demo/workflows/refund-part.yaml', 'utf8')).toContain(
    blocksOf('README.md', 'yaml')[0],
  );

  expect((await server.answer(await server.run('Verify customer', 1), { confirm: true })).runState).toBe(
    'finished',
  );
  expect(server.customer(1).status).toBe('verified');

  const metrics = [...(await server.admin.get('/metrics')).text.matchAll(/^# HELP (\w+)/gm)].map(
    ([, name]) => name,
  );
  expect(read('docs/deployment.md').match(/countersign_\w+(?=[{`])/g)).toEqual(
    expect.arrayContaining(metrics),
  );

  const { paths } = (await server.anonymous.get('/api/openapi.json')).body;
  expect(Object.values(paths).flatMap(Object.values)).toHaveLength(OPERATIONS.length);
});
