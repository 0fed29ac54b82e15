import { expect } from 'vitest';
import { ASK, flow, VISIT } from '../support/shop.ts';

export const DAY = 86_400_000;
export const CREDIT = {
  id: 'credit',
  type: 'change',
  mode: 'auto',
  writes: [
    { update: 'customers', id: '${{ record.id }}', set: { status: 'credited' }, increment: { balance: 10 } },
  ],
};
export const workflows = {
  credit: flow([CREDIT, VISIT, { id: 'greet', type: 'trigger-action', mode: 'auto', action: 'greet' }]),
  approved: flow([
    { ...CREDIT, mode: 'confirm', approval: { inbox: 'payments', count: 2, roles: ['reader'] } },
  ]),
  visit: flow([VISIT]),
  waiting: flow([VISIT, ASK]),
};
export const files = {
  'actions.mjs': "export default [{ name: 'greet', collection: 'customers', run() {} }];",
};
export const options = { workflows, files };

export const undo = (by, target) => by.post('/api/undo', { ...target, reason: 'A mistake' });
export const decide = (by, { body }, rest = {}) =>
  by.post(`/api/approvals/${body.approvalRequestId}/decision`, { decision: 'approve', ...rest });

/** Has the writes made, and returns their entry's id. */
export async function written(server, writes) {
  const decided = await decide(
    server.admin,
    await server.admin.post('/api/approvals', { writes, reason: 'Sample' }),
  );
  expect(decided.body.status).toBe('completed');

  return { activityId: (await server.activity('type=write'))[0].id };
}
