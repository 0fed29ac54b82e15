import { expect, test } from 'vitest';
import { flow, VISIT } from '../support/shop.ts';
import { CONFIRM, FINANCE, ON_VISITS, ruled } from './ruled.ts';

const STEPS = [
  {
    id: 'size',
    type: 'condition',
    options: [
      { answer: 'High', when: 'record.risk > 50' },
      { answer: 'Low', next: 'hold' },
    ],
  },
  { id: 'look', type: 'get-data' },
  { id: 'hold', type: 'guideline' },
  { ...VISIT, mode: 'confirm', set: { visits: '${{ record.risk }}' } },
];

test.each([
  ['one rule', { first: FINANCE }],
  ['two rules', { first: FINANCE, second: { inbox: 'reviews' } }],
])('the approvals of %s stand when the run goes back and comes to the same write', async (_, approvals) => {
  const rules = Object.entries(approvals).map(([name, approval]) => [name, { ...ON_VISITS, approval }]);
  const server = await ruled(Object.fromEntries(rules), { visit: flow(STEPS) });
  const approvers = [await server.finance(), await server.person()];
  server.shop.exec('update customers set risk = 90');
  const held = await server.run('visit', 1);

  server.shop.exec('update customers set risk = 7');
  let run = await server.answer(await server.answer(held, CONFIRM), CONFIRM);
  for (const approver of approvers.slice(0, rules.length)) run = await server.answer(run, CONFIRM, approver);

  expect(run.workflowHistory.filter(({ stepName }) => stepName === 'size')).toHaveLength(2);
  expect([run.runState, server.customer(1).visits]).toEqual(['finished', 7]);
});
