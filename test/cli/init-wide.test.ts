import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { projectFolder } from '../config/project-folder.ts';
import { createDatabase, onEachEngine } from '../data/databases.ts';
import { countersign } from '../support/command.ts';
import { hasPostgres } from '../support/postgres.ts';
import { startServer } from '../support/server.ts';

/** By table, its text columns with their sample values. Whatever must not be shown holds `HUSH`. */
const TEXTS = {
  users: {
    name: 'Sample',
    encrypted_password: 'HUSH',
    reset_password_token: 'HUSH',
    otp_backup_codes: 'HUSH',
  },
  api_keys: { name: 'Sample', value: 'HUSH' },
  secrets: { body: 'HUSH' },
  oauth_access_tokens: { token: 'HUSH' },
  sessions: { session_id: 'HUSH', data: 'HUSH' },
  settings: { var: 'smtp', value: 'HUSH' },
  versions: { event: 'update', object: 'HUSH' },
  gateways: { name: 'Sample', reference: 'sk_live_HUSH00000000', options: '{"client_secret":"HUSH"}' },
  feeds: { url: 'https://feed:HUSH@example.com/', ssn_ciphertext: 'HUSH' },
};
const fillers = Array.from(
  { length: 186 },
  (_, at) => `create table item${at}s (id $serial, user_id integer, name text);`,
);
const SCHEMA = `${fillers.join('')}
  ${Object.entries(TEXTS)
    .map(
      ([
        table,
        row,
      ]) => `create table ${table} (id $serial, ${Object.keys(row).map((name) => `${name} text`)});
        insert into ${table} (${Object.keys(row)}) values (${Object.values(row).map((text) => `'${text}'`)});`,
    )
    .join('')}
  create table invitations (token varchar(40) primary key); insert into invitations values ('HUSH');
  create table people (id $serial); create table categories (id $serial, parent_id integer);
  create table addresses (id $serial);
  create table orders (id $serial, user_id integer, person_id integer, category_id integer, billing_address_id integer,
    address_id integer, address_type text, stripe_user_id text);
  insert into orders (user_id) values (1);`;

async function init(url) {
  const dir = projectFolder();
  const { code, stdout, stderr } = await countersign(['init', '--database', url, '--dir', dir]);
  expect([code, stderr]).toEqual([0, '']);
  const read = (file) => readFileSync(join(dir, file), 'utf8');

  return { dir, stdout, read, settings: { ...parse(read('countersign.yaml')), database: url } };
}

async function everythingShownBy({ admin }) {
  const pages = [];
  for (const { name: collectionName } of (await admin.get('/api/data/collections')).body.items)
    pages.push((await admin.post('/api/data/list', { collectionName })).body.records);

  return pages;
}

onEachEngine((engine) => {
  test('200 tables with no foreign keys go from init to a related list and a workflow, and show no secret', async () => {
    const { dir, stdout, read, settings } = await init(await createDatabase(engine, SCHEMA));

    expect(stdout).toContain('table of secrets: api_keys, invitations, oauth_access_tokens, secrets.');
    expect(stdout).toContain('gateways.reference');
    expect(stdout + read('countersign.yaml') + read('tests/first-review.yaml')).not.toContain('HUSH');
    expect(Object.keys(settings.collections.orders.relations)).toEqual(['user', 'person', 'category']);
    expect(settings.collections.categories.relations.parent.to).toBe('categories');
    expect(read('countersign.yaml')).toMatch(/^# +billing_address: \{ to: addresses/m);
    expect(await countersign(['check', '--dir', dir])).toMatchObject({ code: 0 });

    const server = await startServer({
      settings: { rules: {}, ...settings },
      files: { 'workflows/first.yaml': read('workflows/first-review.yaml') },
    });
    const related = { collectionName: 'users', parentRecordId: '1', relationName: 'orders' };
    const pages = await everythingShownBy(server);

    expect((await server.admin.post('/api/data/list-related', related)).body.recordIds).toEqual(['1']);
    expect((await server.answer(await server.run('First review', '1'), { answer: 'Approve' })).runState).toBe(
      'finished',
    );
    expect(pages.filter(Array.isArray)).toHaveLength(196);
    expect(JSON.stringify(pages)).not.toContain('HUSH');
    expect((await server.admin.post('/api/data/list', { collectionName: 'secrets' })).status).toBe(404);
  });
});

test.skipIf(!hasPostgres)(
  "Supabase's auth schema is left out, also behind a view, and what refers to it stays",
  async () => {
    const { settings } = await init(
      await createDatabase(
        'postgres',
        `create schema auth; create table auth.users (id integer primary key, recovery text);
       create table profiles (id integer primary key references auth.users);
       create table secrets (id integer primary key, profile_id integer references profiles on delete cascade);
       create view peek as select p.id, u.recovery from profiles p join auth.users u on u.id = p.id;
       insert into auth.users values (1, 'HUSH'); insert into profiles values (1); insert into secrets values (1, 1)`,
      ),
    );
    const server = await startServer({ settings: { ...settings, collections: { peek: { key: ['id'] } } } });

    expect(settings.hiddenCollections).toEqual(['auth.*', 'secrets']);
    expect(
      (await server.admin.post('/api/data/delete', { collectionName: 'profiles', recordIds: ['1'] })).status,
    ).toBe(403);
    expect(await everythingShownBy(server)).toEqual([[{ id: 1 }], [{ id: 1 }]]);
  },
);
