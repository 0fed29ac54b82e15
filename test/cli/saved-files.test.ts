import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { countersign } from '../support/command.ts';
import { createProject } from '../support/server.ts';
import { flow, SHOP_SETTINGS, VISIT } from '../support/shop.ts';

const STAMP = flow([VISIT, { id: 'end', type: 'end', output: { at: '${{ now }}' } }]);
const CASE = (now = '2026-03-31T09:00:00Z') =>
  `name: Stamps\nworkflow: stamp\nrecord: 1\nas: { role: support }\nnow: ${now}\nexpect:\n  output: { at: "2026-03-31T09:00:00.000Z" }\n`;
const run = (command, dir) => countersign([command, '--dir', dir]);

test.each([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['CR', (text) => text.replaceAll('\n', '\r')],
  ['a BOM', (text) => `\uFEFF${text}`],
  ['spaces at the ends of lines, and no last newline', (text) => text.replaceAll('\n', '  \n').trimEnd()],
])('settings, workflows and cases that are saved with %s are read as they are without', async (_, save) => {
  const { dir, write } = createProject();
  write('countersign.yaml', save(stringify({ database: 'sqlite:shop.db', ...SHOP_SETTINGS })));
  write('workflows/stamp.yaml', save(stringify({ name: 'stamp', ...STAMP })));
  write('tests/stamp.yaml', save(CASE()));

  expect((await run('test', dir)).stdout).toContain('1 passed, 0 failed');
});

test.each(['2026-03-31 09:00:00 +0000', '2026-03-31 11:00+02:00', '2026-03-31 09:00'])(
  'a case reads the time %s',
  async (now) => {
    const { dir } = createProject({ workflows: { stamp: STAMP }, files: { 'tests/stamp.yaml': CASE(now) } });

    expect((await run('test', dir)).stdout).toContain('1 passed, 0 failed');
  },
);

test.each([
  ['re\u00A0views', /Did you mean "reviews"\? Replace the no-break space/],
  ['reviews\u200B', /Did you mean "reviews"\? It has a character that cannot be seen/],
  ['reviews ', /Did you mean "reviews"\? Remove the space/],
])('the name %j is refused for what cannot be seen in it', async (inbox, cause) => {
  const { dir } = createProject({ workflows: { stamp: flow([{ ...VISIT, approval: { inbox } }]) } });

  expect((await run('check', dir)).stdout).toMatch(cause);
});

test("a scope's field in the wrong case is reported in the settings, and not at a case", async () => {
  const scope = { field: 'Country', operator: 'Equal', value: 'PT' };
  const { dir } = createProject({
    settings: { roles: { support: { collections: { customers: { can: ['read', 'update'], scope } } } } },
    workflows: { stamp: STAMP },
    files: { 'tests/stamp.yaml': CASE() },
  });

  expect(await run('test', dir)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(
      /countersign.yaml:\d+: Unknown customers field "Country". Did you mean "country"/,
    ),
  });
});
