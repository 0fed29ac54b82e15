import { vi } from 'vitest';
import { History } from './history.ts';

const MAX_MOVES = 30;

/** What the judge knows of a request: one question, which is on the way to one effect. */
export function drawRequest(random) {
  const id = random.oneOf(['discard', 'action']);

  return {
    request: id,
    questions: { [id]: { needs: 1 } },
    effects: { [id]: { way: [id], gates: [], isCertain: true } },
  };
}

/** Plays a proposal, or an action that needs approval, until it is written. Some proposals are then undone. */
export class RequestHistory extends History {
  async play() {
    const { judge, drawn, approvers, random } = this;
    const filed = await this.#file();
    judge.require(filed.status < 300, 'Caution', filed.text);
    const id = filed.body.approvalRequestId;
    const read = () =>
      vi.waitUntil(
        async () => {
          const { body } = await approvers[0].get(`/api/approvals/${id}`);

          return body.status !== 'running' && body;
        },
        { timeout: 25_000, interval: 5 },
      );
    let request = await read();

    for (let moves = 0; request.status === 'pending'; moves += 1) {
      judge.require(moves < MAX_MOVES, 'Caution', 'the request is never written');

      // An action's approver sees the record's page, which shows it as it is now.
      const { revision, changes = [] } = request;
      const amount =
        changes.find(({ collection }) => collection === 'orders')?.before.amount ?? this.order.amount;
      const shown = `[amount=@${amount}] ${changes.length}`;
      const question = { stepIndex: revision, stepId: drawn.request, key: drawn.request, shown };
      const approver = random.oneOf(approvers);
      judge.stands([revision]);
      judge.asked(question);

      while (this.mishap(['edit'], 2)) await this.edit(random.oneOf(['amount', 'line', 'credit']));
      judge.answered(question, approver.user.id);
      this.noteLinesIn(changes);
      await this.click(approver, `/api/approvals/${id}/decision`, { decision: 'approve', revision });

      request = await read();
      await this.noticeWrites();
    }

    // An action that was cut off is never run again, and says so.
    if (drawn.request === 'discard' || request.status === 'completed') judge.finished();
    judge.require(
      request.status !== 'failed' || judge.payments.length === 0,
      'Known',
      'it was written, and counts as failed',
    );
    if (request.status === 'completed')
      await this.holdLogToAccount(`collectionName=payments&recordId=${judge.payments[0]}`);
    if (drawn.request === 'discard' && random.below(2) === 0) await this.#undo();
  }

  /** It brings back the draft with all its lines, once, and overwrites no later edit. */
  async #undo() {
    const { judge, order, approvers, company, server, random } = this;
    const [{ id: activityId }] = await server.activity(
      `collectionName=payments&recordId=${judge.payments[0]}`,
    );
    const ask = () => server.admin.post('/api/undo', { activityId, reason: 'Sample' });
    const { approvalRequestId: id } = (await ask()).body;
    const read = async () => (await approvers[0].get(`/api/approvals/${id}`)).body;

    for (let request = await read(), moves = 0; request.status !== 'completed'; request = await read()) {
      judge.require(++moves < MAX_MOVES, 'Caution', `the undo is ${request.status}`);

      while (this.mishap(['edit'], 2)) await this.edit(random.oneOf(['amount', 'credit']));
      const { text } = await this.click(approvers[0], `/api/approvals/${id}/decision`, {
        decision: 'approve',
        revision: request.revision,
      });
      judge.note('undo', text.slice(0, 200));
    }

    const [left] = await company.read(`select amount,
      (select count(*) from draft_lines where draft_id = ${order.id}) as line_count,
      (select count(*) from payments where order_id = ${order.id}) as payment_count from orders where id = ${order.id}`);
    judge.require(
      Number(left.line_count) === order.lineIds.length,
      'Whole',
      'the undo has not brought back every line',
    );
    judge.require(
      left.amount === order.amount && Number(left.payment_count) === 0,
      'Seen',
      `the undo left ${JSON.stringify(left)}`,
    );
    judge.require((await ask()).status === 409, 'Once', 'it can be undone again');
  }

  #file() {
    const { clerk, order, drawn } = this;
    if (drawn.request === 'action') {
      const values = { stated: `${order.id}<action>[amount=@AMOUNT]` };

      return clerk.post('/api/actions/execute', {
        collectionName: 'orders',
        actionName: 'guarded',
        recordIds: [order.id],
        values,
        reasoning: 'Sample',
      });
    }

    const writes = [
      { create: 'payments', set: { order_id: order.id, stated: `${order.id}<discard>` } },
      { update: 'orders', id: order.id, set: { amount: 0 } },
      { delete: 'drafts', id: order.id },
    ];

    return clerk.post('/api/approvals', { writes, reason: 'Sample' });
  }
}
