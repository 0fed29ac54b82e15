import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pathOf, startServer } from '../support/server.ts';
import { ALL_TRIGGERS, ASK, flow, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

onEachStore((start) => {
  test('a changed file is a new version, and a run keeps the one that it began with', async () => {
    const server = await start({ workflows: { ask: flow([ASK]) } });
    const id = await server.idOf('ask');
    const first = await server.run('ask', 1);

    await server.restart();
    expect((await server.admin.get(`/api/workflows/${id}`)).body.version).toBe(1);

    server.writeWorkflow('ask', { ...flow([ASK, VISIT]), name: 'Renamed' });
    await server.restart();

    expect(await server.idOf('Renamed')).toBe(id);
    expect(pathOf(await server.answer(first))).toEqual(['ask', 'end']);
    expect(await server.answer(await server.run('Renamed', 1))).toMatchObject({
      bpmnVersion: 2,
      workflowHistory: { length: 3 },
    });
  });
});

test("a file's trigger applies when it changes, and otherwise the setting stands", async () => {
  const server = await startServer({ workflows: { ask: flow([ASK]) } });
  const path = `/api/workflows/${await server.idOf('ask')}`;
  const afterRestart = async (triggers) => {
    server.writeWorkflow('ask', flow([ASK], { triggers }));
    await server.restart();

    return (await server.admin.get(path)).body.triggers;
  };

  await server.admin.patch(`${path}/triggers`, { mcp: false });

  expect(await afterRestart({ ...ALL_TRIGGERS, webhook: false })).toMatchObject({
    mcp: false,
    webhook: false,
    manual: true,
  });
  expect(await afterRestart({ ...ALL_TRIGGERS, mcp: false })).toMatchObject({ mcp: false, webhook: true });
  expect(await afterRestart(ALL_TRIGGERS)).toEqual(ALL_TRIGGERS);
  expect(await afterRestart(undefined)).toEqual({
    manual: true,
    webhook: false,
    mcp: false,
    fallbackInbox: null,
  });
  expect(await afterRestart({ mcp: true })).toMatchObject({ mcp: false });
  expect(await afterRestart({ mcp: true, fallbackInbox: 'reviews' })).toMatchObject({ mcp: true });
});

test('a broken file keeps its last version, and a removed one lets its runs finish', async () => {
  const id = crypto.randomUUID();
  const server = await startServer({ workflows: { ask: flow([ASK], { id: id.toUpperCase() }) } });
  expect(await server.idOf('ask')).toBe(id);

  server.write('workflows/ask.yaml', 'name: [');
  await server.restart();
  const run = await server.run('ask', 1);
  expect(server.logs).toContainEqual(
    expect.objectContaining({ level: 40, msg: expect.stringContaining('workflows/ask.yaml') }),
  );

  rmSync(join(server.dir, 'workflows/ask.yaml'));
  await server.restart();
  expect((await server.admin.get('/api/workflows')).body.items).toEqual([]);
  expect((await server.answer(run)).runState).toBe('finished');
});

test('a runtime that cannot read a run leaves it for one that can, and names both versions', async () => {
  const server = await startServer({ workflows: { ask: flow([ASK]) }, runtime: false });
  await server.admin.post(`/api/workflows/${await server.idOf('ask')}/runs`, { recordId: 1 });
  await server.inStore(
    `update workflow_versions set written_by = '9.0.0', definition = replace(definition, '"title"', '"hologram"')`,
  );
  rmSync(join(server.dir, 'workflows/ask.yaml'));

  await server.restart({ runtime: true });

  const bothVersions = expect.stringMatching(/Countersign \d+\.\d+\.\d+\).*Countersign 9\.0\.0/);
  await expect.poll(() => server.logs).toContainEqual(expect.objectContaining({ msg: bothVersions }));
  await server.restart({ runtime: false });
  expect((await server.admin.get('/api/runs/1')).body).toMatchObject({
    runState: 'pending',
    summary: { status: 'running', message: bothVersions },
  });

  await server.inStore(
    `update workflow_versions set definition = replace(definition, '"hologram"', '"title"')`,
  );
  await server.restart({ runtime: true });
  expect((await server.settled(1)).summary.status).toBe('waiting');
});

test("a role's rule under a misspelt name is reported at start", async () => {
  const admin = { collections: { '*': { can: ['read'] }, Customers: { can: [] } } };
  const { logs } = await startServer({ settings: { roles: { admin } } });

  expect(logs.filter(({ level }) => level >= 40).map(({ msg }) => msg)).toEqual([
    expect.stringMatching(/^countersign.yaml:\d+: .*"Customers".*"customers"/),
  ]);
});
