import { expect, test } from 'vitest';
import { pathOf, startServer } from '../support/server.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';

const READ = { id: 'read', type: 'get-data' };
const YES = { confirm: true };

test.each([
  ['a sub-workflow', { id: 'held', type: 'sub-workflow', workflow: 'child' }],
  ['an automatic update with a model', { ...VISIT, id: 'held', ai: true }],
  ['an automatic condition', { id: 'held', type: 'condition', options: [{ answer: 'Go' }] }],
  ['a read', { ...READ, id: 'held' }],
  ['an end', { id: 'held', type: 'end' }],
])('`otherPerson` holds back %s until another person lets it go', async (_, step) => {
  const workflows = { child: flow([VISIT]), held: flow([{ ...step, otherPerson: true }]) };
  const server = await startServer({
    workflows,
    settings: { ai: { provider: 'anthropic', model: 'unused', apiKey: 'none' } },
  });
  const run = await server.run('held', 1);
  const reply = step.options ? { answer: 'Go' } : YES;

  expect([run.summary.status, pathOf(run), server.customer(1).visits]).toEqual(['waiting', ['held'], 0]);
  expect((await server.admin.post(`/api/runs/${run.id}/answer`, { stepIndex: 0, ...reply })).status).toBe(
    403,
  );
  expect((await server.answer(run, reply, await server.person())).runState).toBe('finished');
});

const GUARDED = { otherPerson: true, prompt: 'Pay ${{ record.balance }}?' };

test.each([
  ['a sub-workflow', { id: 'pay', type: 'sub-workflow', workflow: 'asking', ...GUARDED }, []],
  ['a step that has been done', { ...VISIT, id: 'pay', mode: 'confirm', ...GUARDED }, [ASK, VISIT]],
])('an outdated answer to %s is asked of another person again', async (_, step, rest) => {
  const server = await startServer({ workflows: { asking: flow([ASK, VISIT]), pay: flow([step, ...rest]) } });
  const other = await server.person();
  const run = await server.answer(await server.run('pay', 1), YES, other);
  const { visits } = server.customer(1);
  server.shop.exec('update customers set balance = 5');

  const again = await server.answer(run);
  const { stepIndex, prompt } = again.summary.question;

  expect(prompt).toContain('Pay 5.00?');
  expect((await server.admin.post(`/api/runs/${run.id}/answer`, { stepIndex, ...YES })).status).toBe(403);
  expect(server.customer(1).visits).toBe(visits);
  expect((await server.answer(again, YES, other)).runState).toBe('finished');
  expect(server.customer(1).visits).toBe(visits + 1);
});
