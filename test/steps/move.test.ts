import { expect, test } from 'vitest';
import { intervene } from '../../src/runs/intervene.ts';
import { planMove } from '../../src/runs/move.ts';
import { lastEntry, startServer } from '../support/server.ts';
import { startService } from '../support/service.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

const YES = { confirm: true };
const approval = { inbox: 'payments' };
const NOTE = { id: 'note', type: 'update-data', mode: 'auto', set: { note: 'seen' } };
const LAST = { id: 'last', type: 'guideline' };

/** A run that is parked on the first version, and a way to move it to the second. */
async function parked(before, after, { start = startServer, header = {}, id = 1, settings } = {}) {
  const server = await start({ workflows: { job: flow(before) }, settings });
  const approver = await server.person({ team: 'finance' });
  const run = await server.run('job', id);

  async function move() {
    const actor = { user: server.admin.user, channel: 'web', client: null, tokenId: null, scopes: [] };
    server.writeWorkflow('job', flow(after, header));
    await server.restart();
    await intervene(server.core, actor, { runId: run.id }, (open) => planMove(server.core, actor, open));

    return server.settled(run.id);
  }

  return { server, approver, run, move };
}

const standing = (run) =>
  run.workflowHistory.filter(({ cancelled }) => !cancelled).map(({ stepName }) => stepName);

onEachStore((start) => {
  test('what was done stays done, answers stand, and an approval that is new on the way is asked', async () => {
    const gate = { id: 'gate', type: 'guideline', approval };
    const { server, approver, run, move } = await parked(
      [ASK, VISIT, LAST, NOTE],
      [ASK, gate, VISIT, LAST, NOTE],
      { start },
    );
    await server.answer(run);
    const moved = await move();
    expect([moved.bpmnVersion, standing(moved)]).toEqual([2, ['ask', 'gate']]);

    const ended = await server.answer(await server.answer(moved, YES, approver));
    expect([ended.runState, server.customer(1)]).toMatchObject(['finished', { visits: 1, note: 'seen' }]);
    expect((await server.activity()).filter(({ action }) => action === 'moveRun')).toHaveLength(1);
    expect((await server.admin.get(`/api/runs/${run.id}/detail`)).status).toBe(200);
  });
});

test('a corrected version reaches a run that has failed on the faulty one, whose steps are gone', async () => {
  const faulty = { ...NOTE, id: 'faulty', set: { note: '${{ 1 / 0 }}' } };
  const { server, run, move } = await parked([VISIT, faulty], [VISIT, NOTE]);
  expect(run.summary.status).toBe('failed');

  expect([(await move()).runState, server.customer(1)]).toMatchObject([
    'finished',
    { visits: 1, note: 'seen' },
  ]);
});

test.each([
  ['another prompt', { prompt: 'Look twice.' }],
  ['more people', { approval: { ...approval, count: 2 } }],
  ['other people', { approval: { inbox: 'reviews' } }],
])('an answer does not stand for %s', async (_, change) => {
  const { server, approver, run, move } = await parked(
    [{ ...ASK, approval }, LAST],
    [{ ...ASK, approval, ...change }, LAST],
  );
  await server.answer(run, YES, approver);

  expect(standing(await move())).toEqual(['ask']);
});

test('votes stay where the question is the same', async () => {
  const two = { ...ASK, approval: { ...approval, count: 2 } };
  const { server, approver, run, move } = await parked([two], [two, NOTE]);
  await server.answer(run, YES, approver);

  expect((await move()).summary.question.votes).toEqual({ needed: 2, missing: 1 });
});

test('a write that is done, and would now need approval, is put to the approvers before the next', async () => {
  const { server, approver, move } = await parked([VISIT, LAST, NOTE], [{ ...VISIT, approval }, LAST, NOTE]);
  const asked = await server.answer(await move());
  expect([asked.summary.question.prompt, server.customer(1).note]).toEqual([
    expect.stringContaining('not done again'),
    null,
  ]);

  await server.answer(asked, YES, approver);
  expect(server.customer(1)).toMatchObject({ visits: 1, note: 'seen' });
});

test.each([
  ['Skip', 1],
  ['Repeat', 2],
])('a write under a new id is not made again unasked: %s', async (answer, visits) => {
  const { server, move } = await parked([VISIT, LAST, NOTE], [{ ...VISIT, id: 'count' }, LAST, NOTE]);
  const asked = await move();
  expect([lastEntry(asked).context.awaitingInputReason, server.customer(1).visits]).toEqual([
    'already-done',
    1,
  ]);

  await server.answer(await server.answer(asked, { answer }));
  expect(server.customer(1)).toMatchObject({ visits, note: 'seen' });
});

test('a new condition before a write that is done sees the record as it was', async () => {
  const options = [
    { answer: 'New', when: 'record.visits == 0' },
    { answer: 'Known', next: 'end' },
  ];
  const { move } = await parked([VISIT, LAST], [{ id: 'first', type: 'condition', options }, VISIT, LAST]);

  expect(standing(await move())).toEqual(['first', 'visit', 'last']);
});

test('a pause is as long as the new version says, from when it began', async () => {
  const pause = { id: 'pause', type: 'wait', for: '30d' };
  const { server, move } = await parked([pause], [{ ...pause, for: '3d' }]);
  server.advanceClock(2 * 86_400_000);
  const moved = await move();

  expect([moved.runState, (await server.after(86_400_000, moved)).runState]).toEqual(['started', 'finished']);
});

test.each([
  [[ASK], {}, /on the current version/],
  [[ASK], { inputs: { why: { required: true } } }, /requires the input "why"/],
  [[ASK], { collection: 'orders' }, /another collection/],
])('a move is refused with its reason: %#', async (after, header, reason) => {
  const { move } = await parked([ASK], after, { header });

  await expect(move()).rejects.toThrow(reason);
});

test('an approval that went into a call of unknown outcome stays spent', async () => {
  const service = await startService((_, index) => (index === 0 ? 'hang-up' : {}));
  const steps = [
    { ...ASK, approval },
    { id: 'pay', type: 'http', mode: 'auto', connector: 'bank', method: 'POST' },
  ];
  const settings = { connectors: { bank: { type: 'http', url: service.url } } };
  const { server, approver, run, move } = await parked(steps, [...steps, NOTE], { settings });
  await server.retry(await server.answer(run, YES, approver));

  const moved = await move();
  expect([lastEntry(moved).stepName, service.requests.length]).toEqual(['ask', 1]);
  expect((await server.answer(moved, YES, approver)).runState).toBe('finished');
  expect(service.requests).toHaveLength(2);
});

test.each([
  ['is written if it stays', 10, { runState: 'finished' }, 10],
  ['is asked about again if it changes once more', 20, { runState: 'started' }, 0],
])('a value that was changed and changed back before the move %s', async (_, last, ending, visits) => {
  const read = { id: 'read', type: 'get-data', fields: ['risk'] };
  const write = { ...VISIT, mode: 'confirm', set: { visits: '${{ steps.read.risk }}' } };
  const { server, run, move } = await parked([ASK, read, write], [ASK, read, write, NOTE]);
  const setRisk = (risk) => server.shop.exec(`update customers set risk = ${risk}`);
  setRisk(10);
  const asked = await server.answer(run);
  setRisk(20);
  await server.answer(asked, YES);
  setRisk(10);
  const moved = await move();
  setRisk(last);

  expect(await server.answer(moved, YES)).toMatchObject(ending);
  expect(server.customer(1).visits).toBe(visits);
});
