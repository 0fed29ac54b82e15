import { expect, test } from 'vitest';
import { lastEntry, startServer } from '../support/server.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

const YES = { confirm: true };
const review = (id, inbox) => ({
  id,
  type: 'guideline',
  approval: { inbox },
  next: 'visit',
  onDecline: 'refused',
});
const REVIEWS = flow([
  { id: 'both', type: 'parallel', branches: ['legal', 'money'], next: 'visit' },
  review('legal', 'reviews'),
  review('money', 'payments'),
  VISIT,
  { id: 'done', type: 'end' },
  { id: 'refused', type: 'end', output: 'refused' },
]);
const FRENCH = {
  id: 'french',
  type: 'query',
  collection: 'customers',
  filter: { field: 'country', operator: 'Equal', value: 'FR' },
};
const EACH = { id: 'each', type: 'for-each', in: 'french', workflow: 'one' };
const OUTPUTS = { id: 'end', type: 'end', output: '${{ steps.each.outputs }}' };
const NAMING = { id: 'end', type: 'end', output: '${{ record.name }}' };

async function reviewed(start) {
  const server = await start({ workflows: { reviews: REVIEWS } });
  const people = [await server.person(), await server.person({ team: 'finance' })];
  const run = await server.run('reviews', 1);
  const answer = (index, reply) =>
    people[index].post(`/api/runs/${run.id}/answer`, {
      stepIndex: run.summary.questions[index].stepIndex,
      ...reply,
    });

  return { server, people, run, answer };
}

onEachStore((start) => {
  test('branches wait in their own inboxes, and the run goes on once when both have answered', async () => {
    const { server, people, run, answer } = await reviewed(start);
    expect(run.summary.questions.map(({ title }) => title)).toEqual(['legal', 'money']);
    expect(run.summary.question.title).toBe('legal');
    expect((await people[1].get(`/api/runs/${run.id}/detail`)).body.task.title).toBe('money');

    expect((await Promise.all([answer(0, YES), answer(1, YES)])).map(({ status }) => status)).toEqual([
      200, 200,
    ]);
    expect((await server.settled(run.id)).runState).toBe('finished');
    expect(server.customer(1).visits).toBe(1);
  });

  test('an end in one branch withdraws the question of the other', async () => {
    const { server, people, run, answer } = await reviewed(start);
    await answer(1, { confirm: false });

    expect((await server.settled(run.id)).summary.output).toBe('refused');
    expect((await people[0].get('/api/inboxes/reviews/runs')).body.items).toEqual([]);
    expect((await answer(0, YES)).status).toBe(409);
  });

  test('for-each runs its workflow on each record, and goes on where it was after a restart', async () => {
    const server = await start({
      workflows: { all: flow([FRENCH, EACH, OUTPUTS]), one: flow([VISIT, ASK, NAMING]) },
    });
    const second = await server.answer(await server.run('all', 1));
    await server.restart();

    expect((await server.answer(second)).summary.output).toEqual(['Ben Sample', 'Cleo Sample']);
    expect([1, 2, 3].map((id) => server.customer(id).visits)).toEqual([0, 1, 1]);
  });
});

test('a confirmed for-each asks once, again if its list has changed, and not for what it changes itself', async () => {
  const confirmed = { ...EACH, mode: 'confirm', prompt: 'Move ${{ steps.french.count }}?' };
  const move = { id: 'move', type: 'update-data', mode: 'auto', set: { country: 'BE' } };
  const server = await startServer({
    workflows: { all: flow([FRENCH, confirmed, OUTPUTS]), one: flow([move, NAMING]) },
  });
  const run = await server.run('all', 1);
  server.shop.exec("update customers set country = 'FR'");

  const again = await server.answer(run, YES);
  expect(again.summary.question.prompt).toBe('Move 3?');
  expect((await server.answer(again, YES)).summary.output).toHaveLength(3);
  expect((await server.answer(await server.run('all', 1), YES)).summary.output).toEqual([]);
});

test('a workflow with no collection takes no record, and any number of its runs may be active', async () => {
  const inputs = { who: { type: 'record', collection: 'customers' } };
  const server = await startServer({
    workflows: { free: flow([ASK], { collection: undefined, inputs }), bound: flow([ASK]) },
  });
  const french = await server.person({ role: 'local', tags: { country: 'FR' } });
  const assistant = await french.assistant();
  const [bound, free] = (await assistant.call('listWorkflows')).sort((one, other) =>
    one.name.localeCompare(other.name),
  );
  const request = { workflowId: free.workflowId, inputs: { who: 2 }, waitSeconds: 20 };
  expect(free).toMatchObject({ collectionName: '', inputs });

  await assistant.call('triggerWorkflow', request);
  const { runId } = await assistant.call('triggerWorkflow', { ...request, idempotencyKey: 'once' });
  const run = await assistant.call('getWorkflowRun', { runId });
  expect(run).toMatchObject({ id: 2, collectionId: '', selectedRecordId: '', runState: 'started' });
  expect(lastEntry(await server.answer(run)).stepName).toBe('end');

  const refusalOf = async (change) =>
    (await assistant.refusal('triggerWorkflow', { ...request, ...change })).text;
  expect(await refusalOf({ recordId: 2 })).toMatch(/runs on no record/);
  expect(await refusalOf({ inputs: { who: 1 } })).toMatch(/no record "1" that you can read/);
  expect(await refusalOf({ workflowId: bound.workflowId, inputs: undefined })).toMatch(/recordId/);
});
