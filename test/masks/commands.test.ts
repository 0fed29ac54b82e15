import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadProject } from '../../src/config/project.ts';
import { countersign } from '../support/command.ts';
import { createProject, startServer } from '../support/server.ts';
import { flow } from '../support/shop.ts';
import { SETTINGS, SQL } from './company.ts';

const COPY = {
  id: 'copy',
  type: 'update-data',
  mode: 'auto',
  set: { note: '${{ record.iban }}', iban: '${{ record.iban + "1" }}' },
};

async function check(options) {
  const { stdout } = await countersign([
    'check',
    '--json',
    '--dir',
    createProject({ sql: SQL, ...options }).dir,
  ]);

  return JSON.parse(stdout).map(({ severity = 'error', message }) => `${severity}: ${message}`);
}

test('check lists where a workflow copies a masked value or sends it out', async () => {
  const connectors = { bank: { type: 'http', url: 'http://bank.invalid' } };
  const job = flow([
    { id: 'cards', type: 'query', relation: 'cards' },
    COPY,
    {
      id: 'pay',
      type: 'http',
      connector: 'bank',
      method: 'POST',
      path: '/',
      body: '${{ steps.cards.records.map(card, card.pan) }}',
    },
    {
      id: 'greet',
      type: 'http',
      connector: 'bank',
      method: 'POST',
      path: '/',
      body: '${{ steps.cards.records[0].label }}',
    },
  ]);

  expect(
    (await check({ settings: { ...SETTINGS, connectors }, workflows: { job } })).filter((line) =>
      line.includes('masked'),
    ),
  ).toEqual([
    expect.stringMatching(/^warning: .*copies the masked customers.iban into customers.note/),
    expect.stringMatching(/^warning: .*sends the masked cards.pan to the connector "bank"/),
  ]);
});

test('check refuses a name that does nothing, and has the owner decide on a view that it cannot follow', async () => {
  const sql = `${SQL} create view mixed as select id, name from customers union select id + 9, iban from customers;`;
  const collections = {
    customers: { maskedFields: { iban: {}, emial: {} }, plainFields: ['name'] },
    mixed: { key: ['id'], plainFields: ['id'] },
  };
  const roles = {
    admin: { collections: { customers: { can: ['read'], reveal: ['name'], hiddenFields: ['id'] } } },
  };

  expect(await check({ sql, settings: { collections, roles } })).toEqual(
    expect.arrayContaining(
      [
        '"emial"',
        'derived column "name"',
        'masked field "name"',
        'cannot be hidden',
        '"mixed" show a hidden or masked field: name.',
      ].map((part) => expect.stringMatching(new RegExp(`^error: .*${part}`))),
    ),
  );
});

test('init suggests masks and a rule, which hold once they are uncommented', async () => {
  const { dir } = createProject({ sql: SQL });
  const file = join(dir, 'countersign.yaml');
  rmSync(file);

  const { stdout } = await countersign(['init', '--database', 'sqlite:shop.db', '--dir', dir]);
  expect(stdout).toContain('These look personal');
  expect(loadProject(dir).settings.collections.customers.maskedFields).toEqual({});

  writeFileSync(file, readFileSync(file, 'utf8').replace(/^# (?= {4}|rules:| {2}assistants-daily:)/gm, ''));
  expect(loadProject(dir).settings.rules).toHaveProperty('assistants-daily');
  expect(loadProject(dir).settings.collections.customers.maskedFields).toEqual({
    iban: { keep: 4 },
    email: { lookup: true },
    salary: {},
  });
});

test('the export of the log is masked unless the owner asks for the true values', async () => {
  const server = await startServer({ sql: SQL, settings: SETTINGS, workflows: { job: flow([COPY]) } });
  await server.run('job', 1);
  const exported = async (...options: string[]) =>
    (await countersign(['audit', 'export', '--dir', server.dir, ...options])).stdout;

  expect(await exported('--format', 'csv')).toContain('••••');
  expect(await exported()).not.toContain('ZQMASKED');
  expect(await exported('--unmasked')).toContain('ZQMASKED');
});
