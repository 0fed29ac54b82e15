import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lossesOf } from './losses.ts';
import { readSurface } from './read-surface.mjs';

const HERE = import.meta.dirname;
const RELEASES = readdirSync(HERE).filter((name) => /^\d+\.\d+\.\d+$/.test(name));
const ANNOUNCED = [
  // The changelog has its upgrade step: under a rule, a direct write answers with a request in place of its result.
  /\b(create|update|delete|associate|dissociate) > (outputSchema|post > responses > 200 .*) > required /,
  // It is the project's zone, which is UTC unless the settings name another.
  /\baggregate > .* > timeZone > default /,
];

const pinned = (release: string) => JSON.parse(readFileSync(join(HERE, release, 'surface.json'), 'utf8'));

test.each(RELEASES)('the build has every tool, route, export and flag of release %s', async (release) => {
  const today = JSON.parse(JSON.stringify(await readSurface(join(HERE, '../..'))));

  expect(
    lossesOf(pinned(release), today).filter((loss) => !ANNOUNCED.some((known) => known.test(loss))),
  ).toEqual([]);
});

test('each kind of loss is found, and an addition is none', () => {
  const lossesAfter = (change) => {
    const today = pinned('0.1.0');
    change(today);

    return lossesOf(pinned('0.1.0'), today).join('\n');
  };
  const trigger = ({ tools }) => tools.triggerWorkflow.inputSchema;
  const filters = ({ openApi }) => openApi.paths['/api/runs'].get.parameters;
  const statuses = (surface) => filters(surface).find(({ name }) => name === 'status').schema.enum;

  expect(lossesAfter(({ tools }) => delete tools.list)).toBe('tools > list is gone');
  expect(lossesAfter((today) => delete trigger(today).properties.inputs)).toMatch(/inputs is gone$/);
  expect(lossesAfter((today) => trigger(today).required.push('why'))).toMatch(/now requires why$/);
  expect(lossesAfter((today) => filters(today).push({ name: 'why', required: true }))).toMatch(
    /requires why$/,
  );
  expect(lossesAfter((today) => statuses(today).pop())).toMatch(/status > schema > enum lost/);
  expect(lossesAfter(({ exports }) => exports['.'].shift())).toBe('exports > . lost ActionContext');
  expect(lossesAfter(({ program }) => delete program.commands.serve.flags['--port'])).toMatch(
    /--port is gone/,
  );
  expect(
    lossesAfter((today) => {
      today.tools.another = {};
      statuses(today).push('another');
      trigger(today).required.pop();
      trigger(today).properties.why = { type: 'string' };
    }),
  ).toBe('');
});
