import { tmpdir } from 'node:os';
import { inspect } from 'node:util';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { openStore } from '../../src/store/open.ts';
import { makeCertificates } from '../support/certificates.ts';
import { hasMariadb, isMysql, queryMariadb, startMariadb } from '../support/mariadb.ts';
import { hasPgbouncer, startPgbouncer } from '../support/pgbouncer.ts';
import { hasPostgres, queryPostgres, startPostgres } from '../support/postgres.ts';
import { startServer } from '../support/server.ts';
import { applyUpdate, closeOpened, createDatabase, EVERYTHING, edit, execute, open } from './databases.ts';

const CUSTOMERS = `create table customers (id integer primary key, name text, pin text);
  insert into customers values (1, 'Ana', '4711');`;
const RENAME = {
  collection: 'customers',
  steps: [
    { id: 'rename', type: 'update-data', mode: 'auto', title: 'Rename', set: { name: 'Bo' } },
    { id: 'done', type: 'end', title: 'Done' },
  ],
};
const ROLES = { admin: { collections: { '*': { can: ['read', 'update'] } } } };

const storeAt = (url: string) => openStore({ dialect: 'postgres', url }, () => undefined);

async function renameThrough(url: string, settings = {}) {
  const server = await startServer({
    workflows: { rename: RENAME },
    settings: { database: url, store: url, receipts: true, roles: ROLES, collections: {}, ...settings },
  });

  expect((await server.run('rename', '1')).runState).toBe('finished');
  expect(await queryPostgres(url.split('?')[0], 'select name from public.customers')).toEqual([
    { name: 'Bo' },
  ]);

  return server;
}

let tls: ReturnType<typeof makeCertificates>;
const withFiles = (options: string) => options.replace('OURS', tls.authority).replace('THEIRS', tls.stranger);

beforeAll(() => {
  tls = makeCertificates();

  return tls.remove;
});

test.for(['ab#cd', '12#cd', 'ab/cd', '12/cd', 'ab?cd', '12?cd'])(
  'the password %s is answered with the remedy, and never repeated',
  async (password) => {
    const url = `://user:${password}@127.0.0.1/shop`;

    for (const attempt of [
      () => open(`postgres${url}`),
      () => open(`mysql${url}`),
      () => storeAt(`postgres${url}`),
    ]) {
      const refusal = await attempt().catch((error) => error);

      expect(refusal.message).toContain('percent-encoded');
      expect(inspect(refusal)).not.toContain('cd@');
    }
  },
);

describe.skipIf(!hasPostgres)('PostgreSQL', () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;

  beforeAll(async () => {
    server = await startPostgres({
      more: [
        'ssl=on',
        `ssl_cert_file=${tls.certificate}`,
        `ssl_key_file=${tls.key}`,
        `unix_socket_directories=${tmpdir()}`,
      ],
    });
    await execute(
      server.url,
      `create table visits (id $serial, is_secure boolean);
       create function is_secure() returns boolean language sql
         as 'select ssl from pg_stat_ssl where pid = pg_backend_pid()';
       alter table visits alter is_secure set default is_secure();`,
    );
  });
  afterAll(() => closeOpened().then(() => server.stop()));

  test.for([
    ['', true],
    ['sslmode=disable', false],
    ['sslmode=allow', false],
    ['sslmode=prefer', true],
    ['sslmode=require', true],
    [`sslmode=require&host=${tmpdir()}`, false],
    ['sslmode=verify-ca&sslrootcert=OURS', true],
    ['sslmode=verify-full&sslrootcert=OURS', true],
    ['sslmode=require&connect_timeout=5&application_name=a%20b&options=-c%20work_mem%3D8MB', true],
  ] as const)('?%s uses TLS: %s, for the data and for the store', async ([options, isSecure]) => {
    const url = `${server.url}?${withFiles(options)}`;
    const store = await storeAt(url);
    onTestFinished(() => store.close());

    expect((await edit((await open(url)).as(EVERYTHING)).create('visits', {})).values.is_secure).toBe(
      isSecure,
    );
    expect(await store.all('select public.is_secure()')).toEqual([{ isSecure }]);
  });

  test.for([
    ['sslmode=verify-full', 'Its certificate must be valid'],
    ['sslrootcert=system', 'Its certificate must be valid'],
    ['ssl=true', 'Its certificate must be valid'],
    ['sslmode=require&sslrootcert=THEIRS', 'Its certificate must be valid'],
    ['sslmode=verify-full&sslrootcert=OURS&host=localhost', 'Its certificate must be valid'],
    ['sslmode=require&sslrootcert=system', 'needs sslmode=verify-full'],
    ['sslmode=require&sslrootcert=OURS.gone', 'cannot be read'],
    ['sslmode=require&channel_binding=require', 'offers no SCRAM'],
    ['sslmode=required', 'takes one of'],
    ['ssl-mode=require', 'unknown option "ssl-mode"'],
  ])('?%s is refused: %s', async ([options, reason]) => {
    const url = `${server.url}?${withFiles(options)}`;

    await expect(open(url)).rejects.toThrow(reason);
    await expect(storeAt(url)).rejects.toThrow(reason);
  });

  test('channel_binding=require signs in with SCRAM', async () => {
    await execute(
      server.url,
      `create role bound login password 'a#b';
       do $$ begin execute format('copy (values (%L), (%L)) to %L', 'host all bound all scram-sha-256',
         'host all all all trust', current_setting('hba_file')); end $$;
       select pg_reload_conf();`,
    );
    const url = `${server.url.replace('postgres@', 'bound:a%23b@')}?sslmode=require&channel_binding=require`;

    await expect.poll(() => open(url).then(() => 'opened', String)).toBe('opened');
  });

  test('a server without TLS is refused by require, and accepted by prefer', async () => {
    const url = await createDatabase('postgres', CUSTOMERS);

    await expect(open(`${url}?sslmode=require`)).rejects.toThrow('asks for TLS');
    expect((await open(`${url}?sslmode=prefer`)).catalog().collections.size).toBe(1);
  });

  test('a user named countersign, who owns only the two schemas, shares a database with the store', async () => {
    await execute(server.url, 'create database shop');
    const url = new URL('shop', server.url).href;
    await execute(
      url,
      `${CUSTOMERS} create role countersign login; create table users (id integer primary key);
       create function note() returns trigger language plpgsql as 'begin insert into users values (7); return new; end';
       create trigger note after update on customers for each row execute function note();
       grant all on customers, users to countersign; grant create on schema public to countersign;
       create schema countersign authorization countersign; create schema countersign_jobs authorization countersign;`,
    );
    const own = `${url.replace('postgres@', 'countersign@')}?sslmode=require`;
    const { admin } = await renameThrough(own, { collections: { customers: { hiddenFields: ['pin'] } } });

    expect((await admin.post('/api/data/list', { collectionName: 'customers' })).body.records).toEqual([
      { id: 1, name: 'Bo' },
    ]);
    expect(await queryPostgres(url, 'select id from users')).toEqual([{ id: 7 }]);

    // As release 0.1.0 left them.
    await execute(
      url,
      `create table countersign.countersign_receipts as select 'old' as id;
      alter table countersign.countersign_receipts add primary key (id), owner to countersign`,
    );
    const update = { collection: 'customers', id: '1', values: { name: 'Cy' }, receipt: 'old' };

    expect(await applyUpdate((await open(own, { receipts: true })).as(EVERYTHING), update)).toBe(
      'already-written',
    );
  });
});

describe.skipIf(!hasPostgres || !hasPgbouncer)('PgBouncer', () => {
  async function pooled(settings: string[]): Promise<string> {
    const pooler = await startPgbouncer(await createDatabase('postgres', CUSTOMERS), settings);
    onTestFinished(() => pooler.stop());

    return pooler.url;
  }

  test('in session mode it serves the data and the store', async () => {
    await renameThrough(await pooled(['pool_mode = session', 'default_pool_size = 40']));
  });

  test.for([
    ['transaction', 0],
    ['transaction', 1],
    ['statement', 0],
  ])('in %s mode it is refused (round robin: %i)', async ([mode, inTurn]) => {
    const url = await pooled([
      `pool_mode = ${mode}`,
      'default_pool_size = 2',
      `server_round_robin = ${inTurn}`,
    ]);
    await Promise.all([1, 2].map(() => queryPostgres(url, 'select pg_sleep(0.1)')));

    await expect(open(url)).rejects.toThrow('session mode');
    await expect(storeAt(url)).rejects.toThrow('session mode');
  });
});

describe.skipIf(!hasMariadb)('mysql', () => {
  let server: Awaited<ReturnType<typeof startMariadb>>;
  let url: string;

  beforeAll(async () => {
    server = await startMariadb({ more: [`--ssl-cert=${tls.certificate}`, `--ssl-key=${tls.key}`] });
    await queryMariadb(
      server.url,
      `create database shop; use shop; ${CUSTOMERS}
       create user careful@'127.0.0.1' require ssl; grant select on shop.* to careful@'127.0.0.1'`,
    );
    url = new URL('shop', server.url).href.replace('root@', 'careful@');
  });
  afterAll(() => closeOpened().then(() => server.stop()));

  test.for([
    '',
    'ssl-mode=REQUIRED',
    'ssl-mode=PREFERRED',
    'sslmode=require',
    'useSSL=true',
    'tls=skip-verify',
    'ssl={"rejectUnauthorized":false}',
    'sslMode=VERIFY_CA&ssl-ca=OURS',
    'ssl-mode=VERIFY_IDENTITY&ssl-ca=OURS&charset=utf8mb4',
  ])('?%s lets in a user who must use TLS', async (options) => {
    const records = (await open(`${url}?${withFiles(options)}`)).as(EVERYTHING);

    expect((await records.get('customers', '1'))?.values.name).toBe('Ana');
  });

  test.for([
    ['ssl-mode=DISABLED', 'cannot open'],
    ['ssl-mode=VERIFY_IDENTITY', 'Its certificate must be valid'],
    ['ssl=true', 'Its certificate must be valid'],
    ['sslaccept=strict', 'Its certificate must be valid'],
    ['ssl-mode=REQUIRED&ssl-ca=THEIRS', 'Its certificate must be valid'],
    ['ssl-mode=yes', 'takes one of'],
    ['encrypt=true', 'unknown option "encrypt"'],
    ['decimalNumbers=true', 'unknown option'],
  ])('?%s is refused: %s', async ([options, reason]) => {
    await expect(open(`${url}?${withFiles(options)}`)).rejects.toThrow(reason);
  });

  test('a certificate for another name is refused', async () => {
    const options = withFiles('ssl-mode=VERIFY_IDENTITY&ssl-ca=OURS');

    await expect(open(`${url.replace('127.0.0.1', 'localhost')}?${options}`)).rejects.toThrow(
      'Its certificate',
    );
  });

  test.skipIf(isMysql)('a server without TLS is refused by REQUIRED, and accepted by PREFERRED', async () => {
    const plain = await createDatabase('mysql', CUSTOMERS);

    await expect(open(`${plain}?ssl-mode=REQUIRED`)).rejects.toThrow('asks for TLS');
    expect((await open(`${plain}?ssl-mode=PREFERRED`)).catalog().collections.size).toBe(1);
  });
});
