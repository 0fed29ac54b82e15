import { expect, test } from 'vitest';
import { CountersignError } from '../../src/errors.ts';
import { onEachStore } from '../support/stores.ts';

const ORDER = { customer_id: 1, total: '5.00', status: 'new' };
const CUT = () => new CountersignError('unavailable', 'The connection was cut.');

/** The next write's connection is cut: just before its commit, or after it and before the answer. */
function cutNextWrite({ core: { database } }, when) {
  const { writingAs } = database;

  database.writingAs = (grants) => {
    const writer = writingAs(grants);
    database.writingAs = writingAs;

    return {
      ...writer,
      async apply(set, hooks) {
        await writer.apply(set, when === 'before' ? { ...hooks, after: () => Promise.reject(CUT()) } : hooks);
        throw CUT();
      },
    };
  };
}

const newOrders = ({ shop }) => shop.prepare('select id from orders where id > 3').pluck().all();
const lastWrite = async (server) => (await server.activity('type=write&collectionName=orders'))[0];

onEachStore((start) => {
  test.each([
    ['before', 'failed', []],
    ['after', 'completed', [4]],
  ])('a direct write that is cut off %s its commit ends up as %s', async (when, status, ids) => {
    const server = await start({ settings: { receipts: true } });
    cutNextWrite(server, when);

    const answer = await server.admin.post('/api/data/create', {
      collectionName: 'orders',
      attributes: ORDER,
    });

    expect(answer.status).toBe(503);
    await expect
      .poll(() => lastWrite(server))
      .toMatchObject({ action: 'create', status, recordIds: ids.map(String) });
    expect(newOrders(server)).toEqual(ids);
  });

  test.each(['before', 'after'])('a proposal that is cut off %s its commit is written once', async (when) => {
    const server = await start({ settings: { receipts: true } });
    const proposal = { writes: [{ create: 'orders', set: ORDER }], reason: 'Sample' };
    const { approvalRequestId: id } = (await server.admin.post('/api/approvals', proposal)).body;
    cutNextWrite(server, when);

    const decided = await server.admin.post(`/api/approvals/${id}/decision`, { decision: 'approve' });

    expect(decided.body).toMatchObject({ status: 'completed', changes: [{ recordId: '4' }] });
    expect(await lastWrite(server)).toMatchObject({
      status: 'completed',
      runId: null,
      approvalRequestId: Number(id),
    });
    expect(newOrders(server)).toEqual([4]);
  });

  test('a request is in no list of runs or workflows, cannot be steered as a run, and uses up no limit', async () => {
    const steps = [{ id: 'done', type: 'end' }];
    const server = await start({
      workflows: { plain: { collection: 'customers', steps } },
      settings: { limits: { activeRunsPerUser: 1 } },
    });
    await server.admin.post('/api/approvals', {
      writes: [{ create: 'orders', set: ORDER }],
      reason: 'Sample',
    });

    const { id } = await server.run('plain', 1);

    expect((await server.admin.get('/api/runs')).body.items.map((run) => run.id)).toEqual([id]);
    expect((await server.admin.get('/api/workflows')).body.items).toHaveLength(1);
    expect((await server.admin.get(`/api/runs/${id - 1}`)).status).toBe(404);
    expect(
      (await server.admin.post(`/api/runs/${id - 1}/answer`, { stepIndex: 0, confirm: true })).status,
    ).toBe(404);
    expect(newOrders(server)).toEqual([]);
  });
});
