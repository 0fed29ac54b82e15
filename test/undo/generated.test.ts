import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createDatabase, execute, onEachEngine, selectFrom } from '../data/databases.ts';
import { startServer } from '../support/server.ts';

const { UNDOS = '30', SEED = '20270102' } = process.env;

const SCHEMA = `
  create table owners (id $serial, name varchar(40) not null, points integer, balance decimal(12, 2), secret varchar(40));
  create table tags (id $serial, name varchar(40));
  create table pets (id $serial, owner_id integer, name varchar(40), secret varchar(40),
    foreign key (owner_id) references owners (id) on delete cascade);
  create table visits (id $serial, pet_id integer, owner_id integer, name varchar(40),
    foreign key (pet_id) references pets (id) on delete cascade, foreign key (owner_id) references owners (id) on delete cascade);
  create table notes (id $serial, owner_id integer, name varchar(40), foreign key (owner_id) references owners (id) on delete set null);
  create table owner_tags (owner_id integer, tag_id integer, primary key (owner_id, tag_id),
    foreign key (owner_id) references owners (id) on delete cascade, foreign key (tag_id) references tags (id) on delete cascade);
  create table traces (owner_id integer, name varchar(40), secret varchar(40), foreign key (owner_id) references owners (id) on delete cascade)`;

const TABLES = ['owner_tags', 'traces', 'visits', 'notes', 'pets', 'tags', 'owners'];
const ROWS = `${TABLES.map((table) => `delete from ${table};`).join(' ')}
  insert into owners values (901, 'a', 1, 10.50, 's1'), (902, 'b', null, null, 's2'), (903, 'c', 3, 0, null);
  insert into tags values (901, 'x'), (902, 'y'), (903, 'z');
  insert into pets values (901, 901, 'p', 's3'), (902, 901, 'q', 's4'), (903, 902, 'r', 's5');
  insert into visits values (901, 901, 901, 'v'), (902, 903, 901, 'w'), (903, 902, 903, 'u');
  insert into notes values (901, 901, 'n'), (902, 902, 'm'), (903, null, 'o');
  insert into owner_tags values (901, 901), (901, 902), (902, 901);
  insert into traces values (901, 't', 's6'), (901, 't', 's7'), (903, 'u', 's8')`;

const id = fc.constantFrom(901, 902, 903);
const table = fc.constantFrom('owners', 'pets', 'visits', 'notes', 'tags');
const child = fc.constantFrom('pets', 'notes');
const name = fc.constantFrom('one', "o'two", 'três');
const amount = fc.integer({ min: -9, max: 9 });

const someWrites = fc.oneof(
  fc.tuple(table, id, name).map(([update, id, name]) => [{ update, id, set: { name } }]),
  fc.tuple(child, id, id).map(([update, id, owner]) => [{ update, id, set: { owner_id: owner } }]),
  fc
    .tuple(id, amount)
    .map(([id, by]) => [{ update: 'owners', id, increment: { points: by, balance: by / 4 } }]),
  fc.tuple(table, id).map(([collection, id]) => [{ delete: collection, id }]),
  fc.tuple(id).map(([id]) => [{ delete: 'owners', id }]),
  fc.tuple(child, id, name).map(([create, owner, name]) => [{ create, set: { owner_id: owner, name } }]),
  fc.tuple(child, name, fc.nat()).map(([create, name, number]) => [
    { create: 'owners', as: `new${number}`, set: { name } },
    { create, set: { owner_id: `\${{ created.new${number}.id }}`, name } },
  ]),
);
const edit = fc.record({ kind: fc.constantFrom('rename', 'add', 'attach'), table, pick: fc.nat(5) });
const history = fc.record({
  writes: fc.array(someWrites, { minLength: 1, maxLength: 4 }).map((lists) => lists.flat()),
  edits: fc.array(edit, { maxLength: 3 }),
});

async function dump(url) {
  const tables = {};
  for (const each of TABLES) {
    const rows = await selectFrom(url, `select * from ${each}`);
    tables[each] = rows
      .map((row) => ({ ...row }))
      .sort((one, other) => JSON.stringify(one).localeCompare(JSON.stringify(other)));
  }

  return tables;
}

/** Edits a row past Countersign, and returns a check that the edit is still there. */
async function editOutside(url, { kind, table, pick }, mark) {
  const rows = (await dump(url))[kind === 'rename' ? table : 'owners'];
  const { id } = rows[pick % rows.length] ?? {};
  if (id === undefined) return () => {};

  if (kind === 'rename') {
    await execute(url, `update ${table} set name = '${mark}' where id = ${id}`);

    return (tables) => expect(tables[table].find((row) => row.id === id)?.name).toMatch(/^outside/);
  }
  if (kind === 'attach') {
    await execute(url, `insert into traces (owner_id, name) values (${id}, '${mark}')`);

    return (tables) => expect(tables.traces).toContainEqual({ owner_id: id, name: mark, secret: null });
  }

  await execute(url, `update owners set points = coalesce(points, 0) + 1000 where id = ${id}`);

  return (tables) => expect(tables.owners.find((row) => row.id === id)?.points).toBeGreaterThan(900);
}

onEachEngine((engine) => {
  test.each([
    ['leaves the tables as they were', false],
    ['loses none of the edits made in between', true],
  ])('a change set that is undone %s', { timeout: 600_000 }, async (_, hasEdits) => {
    const url = await createDatabase(engine, SCHEMA);
    const hidden = { hiddenFields: ['secret'] };
    const server = await startServer({
      settings: {
        database: url,
        collections: { owners: hidden, pets: hidden, traces: hidden },
        roles: { admin: { collections: { '*': { can: ['read', 'create', 'update', 'delete'] } } } },
      },
    });
    const { admin } = server;
    const approve = async ({ body }) =>
      (await admin.post(`/api/approvals/${body.approvalRequestId}/decision`, { decision: 'approve' })).body;
    let undone = 0;

    const property = fc.asyncProperty(history, async ({ writes, edits }) => {
      await execute(url, ROWS);
      const original = await dump(url);
      const proposed = await admin.post('/api/approvals', { writes, reason: 'Sample' });
      fc.pre(proposed.status === 201 && (await approve(proposed)).status === 'completed');

      const [entry] = await server.activity('type=write');
      const checks = [];
      for (const [index, each] of (hasEdits ? edits : []).entries())
        checks.push(await editOutside(url, each, `outside ${index}`));

      const filed = await admin.post('/api/undo', { activityId: entry.id, reason: 'Sample' });
      if (filed.status === 201)
        expect(await approve(filed)).toMatchObject({ status: 'completed', message: '' });
      else expect(filed.text).toContain('nothing left to undo');
      undone += Number(filed.status === 201);

      const tables = await dump(url);
      if (checks.length === 0) expect(tables).toEqual(original);
      for (const check of checks) check(tables);
    });
    await fc.assert(property, { seed: Number(SEED), numRuns: Number(UNDOS), endOnFailure: true });

    expect(undone).toBeGreaterThan(Number(UNDOS) / 2);
  });
});
