import { expect, test } from 'vitest';
import type { Engine } from '../data/databases.ts';
import { lastEntry, startServer } from '../support/server.ts';
import { chinookCompany } from './company.ts';

const MINUTE = 60_000;
const DAY = 86_400_000;

/** An assistant starts each job over MCP. `answer(server, person, run, confirm)` is how people take their steps. */
export function testSixJobs(engine: Engine, answer) {
  async function open(reply?) {
    const company = await chinookCompany(engine, reply);
    const server = await startServer(company.project);
    const clerk = await server.person();
    const assistant = await clerk.assistant();
    const read = (runId) => assistant.call('getWorkflowRun', { runId, waitSeconds: 20 });

    async function start(name: string, recordId?, inputs?, by = assistant) {
      const { runId } = await by.call('triggerWorkflow', {
        workflowId: await server.idOf(name),
        recordId,
        inputs,
      });

      return by.call('getWorkflowRun', { runId, waitSeconds: 20 });
    }

    async function confirm(run, person = clerk, isYes = true) {
      await answer(server, person, run, isYes);

      return server.settled(run.id);
    }

    const manager = () => server.person({ role: 'manager', team: 'finance' });

    return { ...company, server, clerk, read, start, confirm, manager };
  }

  test('voiding an invoice deletes its lines, credits their sum and lowers the balance', async () => {
    const { start, confirm, number, rows } = await open();
    const run = await start('Void an invoice', 5);
    expect(run.summary.question.prompt).toBe('Void 14 lines worth 13.86?');

    expect((await confirm(run)).summary.output).toBe(13.86);
    expect(await number('select count(*) from InvoiceLine where InvoiceId = 5')).toBe(0);
    expect(await number('select Balance from Customer where CustomerId = 23')).toBe(23.76);
    expect(await rows('select Status from Invoice where InvoiceId = 5')).toEqual([['void, see 1']]);
  });

  test('a refund needs nobody, one manager or two, and a changed amount cancels the votes', async () => {
    const { server, start, confirm, manager, write, number } = await open();
    await write('insert into RefundRequest (InvoiceId, Amount) values (5, 5), (12, 13), (404, 16)');
    const [starter, first, second] = [await manager(), await manager(), await manager()];
    const theirAssistant = await starter.assistant();

    expect((await start('Refund', 1)).summary.output).toEqual([]);
    expect((await confirm(await start('Refund', 2), first)).summary.output).toEqual([first.user.email]);

    const large = await start('Refund', 3, undefined, theirAssistant);
    const vote = { stepIndex: large.summary.question.stepIndex, confirm: true };
    expect((await starter.post(`/api/runs/${large.id}/answer`, vote)).status).toBe(403);
    for (const assistant of [theirAssistant, await second.assistant()])
      expect((await assistant.refusal('submitWorkflowInput', { runId: large.id, ...vote })).code).toBe(
        'forbidden',
      );

    await confirm(large, first);
    await write('update RefundRequest set Amount = 25 where RefundRequestId = 3');
    const again = await confirm(large, second);
    expect(again.summary.question.votes).toEqual({ needed: 2, missing: 2 });
    expect(await number('select sum(Amount) from CreditNote')).toBe(18);

    await confirm(await confirm(again, first), second);
    expect((await server.settled(large.id)).summary.output).toHaveLength(2);
    expect(await number('select sum(Amount) from CreditNote')).toBe(43);
  });

  test('simultaneous refunds never exceed the invoice', async () => {
    const { start, write, number } = await open();
    await write(`insert into RefundRequest (InvoiceId, Amount) values ${Array(8).fill('(5, 4)')}`);

    const runs = await Promise.all([1, 2, 3, 4, 5, 6, 7, 8].map((id) => start('Refund', id)));
    expect(runs.filter(({ runState }) => runState === 'finished')).toHaveLength(3);
    expect(await number('select sum(Amount) from CreditNote')).toBe(12);
  });

  test('an account is closed once nothing is owed, past two 503s, or by a person if the service stays down', async () => {
    const reply = ({ path }, index) => ({ status: index === 2 && path === '/accounts/1/close' ? 200 : 503 });
    const { server, start, confirm, write, rows, smtp, service } = await open(reply);
    const throughRetries = async (run) =>
      server.after(2 * MINUTE, await server.after(MINUTE, await confirm(run)));
    expect((await start('Close an account', 1)).summary.output).toBe('owes 39.62');

    await write("update Invoice set Status = 'paid'");
    expect((await throughRetries(await start('Close an account', 1))).summary.output).toBe('closed');
    expect(service.requests).toHaveLength(3);
    expect(smtp.messages).toMatchObject([{ recipients: ['luisg@embraer.com.br'] }]);
    expect(await rows('select FirstName, Phone from Customer where CustomerId = 1')).toEqual([
      ['Closed', null],
    ]);

    const stuck = await throughRetries(await start('Close an account', 2));
    expect(stuck.summary.question.prompt).toBe(
      'The connector "service" answered 503. Close it there by hand.',
    );
    expect((await confirm(stuck)).summary.output).toBe('closed');
  });

  test('an artist and their albums are created together after two reviews, and one rejection withdraws the other', async () => {
    const { server, start, confirm, manager, rows, number } = await open();
    const [legal, finance] = [await server.person(), await manager()];
    const inputs = { name: 'Sample Trio', albums: [{ title: 'First' }, { title: 'Second' }] };
    const [wanted, unwanted] = [
      await start('Onboard an artist', undefined, inputs),
      await start('Onboard an artist', undefined, inputs),
    ];

    expect((await confirm(unwanted, finance, false)).summary.output).toBe('rejected');
    expect((await legal.get('/api/inboxes/reviews/runs')).body.items.map(({ id }) => id)).toEqual([
      wanted.id,
    ]);
    expect(await number('select count(*) from Artist')).toBe(275);

    expect((await confirm(await confirm(wanted, finance), legal)).summary.output).toBe(276);
    expect(await rows('select Title from Album where ArtistId = 276 order by 1')).toEqual([
      ['First'],
      ['Second'],
    ]);
  });

  test('a callback counts once, whether it comes early, twice, during a restart or after a chase', async () => {
    const send = (key) => hook.post('/api/webhooks/event/verdict', { key, data: 'verified' });
    const { server, start, confirm, read, rows, smtp } = await open(async ({ body }) => {
      if (body.key === 1) await send(1);

      return {};
    });
    const hook = await server.admin.withToken('webhook');
    expect((await confirm(await start('Verify', 1))).summary.output).toBe('verified');

    const waiting = [];
    for (const id of [2, 3, 4]) waiting.push(await confirm(await start('Verify', id)));
    await Promise.all([send(2), send(2)]);
    await server.restart({ runtime: false });
    await send(3);
    await server.restart();

    expect(lastEntry(await server.after(3 * DAY, waiting[2])).stepName).toBe('verdict');
    expect(smtp.messages).toMatchObject([{ recipients: ['bjorn.hansen@yahoo.no'] }]);
    await send(4);

    for (const { id } of waiting) expect((await read(id)).summary.output).toBe('verified');
    expect(await rows('select Checks from Customer where CustomerId <= 4')).toEqual([[1], [1], [1], [1]]);
  });

  test("a leaving employee's customers are reassigned, one sub-workflow for each", async () => {
    const { start, confirm, number } = await open();
    const run = await start('Hand over', 3, { successor: 4 });
    expect(run.summary.question.prompt).toBe('Hand over 21 customers?');

    expect((await confirm(run)).summary.output).toHaveLength(21);
    expect(await number('select count(*) from Customer where SupportRepId = 4')).toBe(41);
  });
}
