import { expect, test } from 'vitest';
import { changesCsv } from '../../src/operations/views/csv.ts';
import { startServer } from '../support/server.ts';
import { SWEEP, sweepProject } from '../support/sweep.ts';

const SUMMARY = {
  count: 8000,
  isSample: true,
  groups: [
    {
      collection: 'holds',
      kind: 'update',
      count: 8000,
      fields: [
        { field: 'status', values: [{ before: 'open', after: 'closed', count: 8000 }], otherCount: 0 },
        { field: 'amount', total: { before: '12000.00', after: '0.00', difference: '-12000.00' } },
        { field: 'fee', values: [{ before: '••••', after: '••••', count: 8000 }] },
      ],
    },
  ],
};

test('a run that changes 8,000 rows stays small, and lists them by the page under masks', async () => {
  const server = await startServer(sweepProject(8000));
  const assistant = await server.admin.assistant();
  const [clerk, stranger] = [await server.person(), await server.person({ team: 'finance' })];
  const preview = await assistant.call('previewWorkflow', { workflowId: await server.idOf('sweep') });
  const run = await server.run('sweep', undefined);
  const detail = await clerk.get(`/api/runs/${run.id}/detail`);
  const rows = (person, query = '') => person.get(`/api/runs/${run.id}/changes?stepIndex=0${query}`);

  expect(detail.body.task.changeSummary).toMatchObject(SUMMARY);
  expect(detail.body.task.changes).toHaveLength(10);
  expect((await rows(clerk, '&cursor=7998')).body).toMatchObject({
    items: [{ recordId: '7999', before: { fee: '••••' } }, { recordId: '8000' }],
    nextCursor: null,
  });
  expect((await rows(stranger)).status).toBe(404);

  await server.answer(run, { confirm: true });
  const after = await clerk.get(`/api/runs/${run.id}/detail`);
  expect(after.body.steps[0].changeSummary).toMatchObject(SUMMARY);
  expect((await rows(clerk, '&limit=10000')).body.items).toHaveLength(8000);
  for (const text of [JSON.stringify(preview), detail.text, after.text])
    expect(text.length).toBeLessThan(10_000);
});

test('so does a proposal, and one of 1,000 rows is listed whole', async () => {
  const server = await startServer(sweepProject(8000));
  const { call } = await server.admin.assistant();
  const propose = (where) =>
    call('proposeChange', { writes: [{ ...SWEEP, set: { status: 'closed' }, where }], reason: 'Stale' });
  const large = await propose(SWEEP.where);
  const read = await call('getApproval', { approvalRequestId: large.approvalRequestId });
  const path = `/api/approvals/${large.approvalRequestId}/changes`;

  expect(read.changeSummary).toMatchObject({ count: 8000, isSample: true });
  for (const answer of [large, read]) expect(JSON.stringify(answer).length).toBeLessThan(5000);
  expect((await server.admin.get(`${path}?limit=100&cursor=100`)).body.nextCursor).toBe('200');
  expect((await server.admin.get(`${path}?revision=1`)).status).toBe(409);
  expect((await propose({ field: 'id', operator: 'LessThan', value: 1001 })).changes).toHaveLength(1000);
});

test('the download keeps a negative amount a number, and a formula text', () => {
  const change = {
    collection: 'holds',
    recordId: '1',
    before: { amount: '-1.50', note: '=1+1' },
    after: { amount: -2, note: null },
  };

  expect(changesCsv([change]).split('\r\n')[1]).toBe(`"update","holds","1","-1.50",-2,"'=1+1",`);
});
