import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MERCHANT, startCookbook } from './support/cookbook.ts';
import { samplePdf, uploadAs } from './support/files.ts';
import { lastEntry, pathOf } from './support/server.ts';

const YES = { confirm: true };
const MINUTE = 60_000;
const DAY = 86_400_000;

test("the page's snippets are the files", () => {
  const page = ['cookbook', 'cookbook-documents', 'cookbook-approvals']
    .map((name) => readFileSync(`docs/${name}.md`, 'utf8'))
    .join('');
  const snippets = [...page.matchAll(/\]\(\.\.\/(examples\/\S+\.yaml)\):\n\n```yaml\n(.*?)```/gs)];

  expect(snippets).toHaveLength(page.match(/```yaml/g).length);
  expect(snippets.map(([, path]) => path)).toEqual(
    expect.arrayContaining(
      readdirSync('examples/cookbook/workflows').map((file) => `examples/cookbook/workflows/${file}`),
    ),
  );
  for (const [, path, snippet] of snippets)
    expect(snippet, path).toBe(readFileSync(path, 'utf8').replace(/^#.*\n/, ''));
});

test('an invoice is voided whole, once two people have approved', async () => {
  const { server, start, managers, column } = await startCookbook();
  const once = await server.answer(await start('Void invoice', 1, { reason: 'Twice' }), YES, managers[0]);
  expect(column('select id from invoice_lines where invoice_id = 1')).toHaveLength(2);

  expect((await server.answer(once, YES, managers[1])).summary.output).toEqual({
    credited: 61.5,
    approvers: ['maya@example.com', 'noor@example.com'],
  });
  expect(column('select id from invoice_lines where invoice_id = 1')).toEqual([]);
  expect(column('select status from invoices where id = 1')).toEqual(['void']);
  expect(server.customer(1).balance).toBe(0);
});

test('refunds need more people as they add up, and never exceed the order', async () => {
  const { server, start, managers, column } = await startCookbook();
  const refund = (amount) => start('Refund part of an order', 3, { amount, reason: 'Damaged' });

  expect((await refund(50)).runState).toBe('finished');
  expect((await server.answer(await refund(1), YES, managers[0])).runState).toBe('finished');

  const once = await server.answer(await refund(1000), YES, managers[0]);
  expect(once.summary.question.votes).toEqual({ needed: 2, missing: 1 });
  server.shop.exec("insert into refunds values (null, 3, 200, 'Elsewhere', '2026-06-01')");

  expect(lastEntry(await server.answer(once, YES, managers[1])).context.error).toMatch(/requi/i);
  expect(column('select amount from refunds where order_id = 3')).toEqual([50, 1, 200]);
});

test('an account is closed through two refusals of the service, unless money is owed', async () => {
  const { server, start, agent, requests, messages } = await startCookbook((_, index) => ({
    status: index < 2 ? 503 : 200,
  }));
  expect((await start('Close account', 1)).summary.output).toEqual({ closed: false });

  const run = await server.answer(await start('Close account', 8), YES, agent);
  await server.after(MINUTE, run);

  expect((await server.after(MINUTE, run)).summary.output).toEqual({ closed: true });
  expect(requests.map(({ path }) => path)).toEqual(Array(3).fill('/accounts/8/close'));
  expect(server.customer(8)).toMatchObject({ name: 'Closed account', email: 'closed-8@example.invalid' });
  expect(messages).toMatchObject([{ recipients: ['sanne.visser@example.com'] }]);
});

test('a person closes the account if the service stays down', async () => {
  const { server, start, agent } = await startCookbook(() => ({ status: 503 }));
  let run = await server.answer(await start('Close account', 8), YES, agent);
  for (const minutes of [1, 1, 2]) run = await server.after(minutes * MINUTE, run);

  expect(run.summary.question.prompt).toMatch(/The call failed: .*503/);
  expect((await server.answer(run, YES, agent)).summary.output).toEqual({ closed: true });
});

test('an account that comes to owe money during the retries stays open', async () => {
  const { server, start, agent, requests } = await startCookbook(() => ({ status: 503 }));
  const run = await server.answer(await start('Close account', 8), YES, agent);
  server.shop.exec('update customers set balance = 10 where id = 8');
  for (const minutes of [1, 1]) await server.after(minutes * MINUTE, run);

  expect((await server.after(2 * MINUTE, run)).summary.output).toEqual({ closed: false });
  expect(requests).toHaveLength(1);
});

test('a merchant and its stores are created after both reviews, and not after a rejection', async () => {
  const { server, start, managers, column } = await startCookbook();
  const onboard = () => start('Onboard merchant', undefined, MERCHANT);

  const rejected = await server.answer(await onboard(), { confirm: false }, managers[0]);
  expect(rejected.summary.message).toContain('Merchant rejected');
  expect((await managers[1].get('/api/inboxes/finance/runs')).body.items).toEqual([]);

  const half = await server.answer(await onboard(), YES, managers[0]);
  expect((await server.answer(half, YES, managers[1])).summary.output).toEqual({ merchantId: 2 });
  expect(column('select city from stores where merchant_id = 2')).toEqual(['Lisbon', 'Braga']);
});

test('a verification chases after three days, and takes the verdict when it comes', async () => {
  const { server, start, agent, requests, messages } = await startCookbook();
  const run = await start('Verify identity', 2);
  expect(requests).toMatchObject([{ path: '/checks', body: { reference: 2, name: 'Tom Whitaker' } }]);

  expect(pathOf(await server.after(3 * DAY, run))).toEqual(['ask', 'verdict', 'chase', 'verdict']);
  expect(messages).toMatchObject([{ recipients: ['tom.whitaker@example.com'] }]);

  const hook = await agent.withToken('webhook');
  await hook.post('/api/webhooks/event/identity-checked', { key: '2', data: { passed: true } });
  expect((await server.settled(run.id)).summary.output).toBe('verified');
});

test("a leaving employee's customers are handed over one by one", async () => {
  const { server, start, agent, column } = await startCookbook();
  let run = await start('Hand over customers', 1);
  for (const successor of [2, 3, 2, 3, 4]) run = await server.answer(run, { values: { successor } }, agent);

  expect(run.summary.output).toHaveLength(5);
  expect(column('select account_manager_id from customers where id % 4 = 1 order by id')).toEqual([
    2, 3, 2, 3, 4,
  ]);
  expect(column('select status from employees where id = 1')).toEqual(['left']);
});

test('a contract is stored with its merchant and sent, once legal has approved', async () => {
  const { server, start, agent, managers, column, messages } = await startCookbook();
  const inputs = {
    name: 'Sample Coffee',
    email: 'sample@example.com',
    contract: await uploadAs(agent, samplePdf()),
  };
  await server.answer(await start('Sign contract', undefined, inputs), YES, managers[0]);

  expect(column('select contract from merchants where id = 2')).toEqual([samplePdf()]);
  expect(messages).toMatchObject([{ attachments: [{ content: samplePdf() }] }]);
});

test("the page's spreadsheet changes its prices", async () => {
  const { server, start, managers, column } = await startCookbook();
  const [, prices] = /```csv\n(.*?)```/s.exec(readFileSync('docs/cookbook-documents.md', 'utf8'));
  await server.answer(await start('Change prices', undefined, { prices }), YES, managers[0]);

  expect(column('select price from plans')).toEqual([21.5, 49, 1250]);
});

test('a statement lists the orders of its days, in its locale', async () => {
  const { server, start, agent, messages } = await startCookbook();
  server.shop.exec("insert into orders values (null, 2, 'ORD-1', 1234.5, 'EUR', 'paid', null, '2031-03-05')");
  await server.answer(
    await start('Send statement', 2, { after: '2031-02-28', before: '2031-04-01', locale: 'de-DE' }),
    YES,
    agent,
  );

  expect(messages[0].text).toContain(
    'Order | Date | Amount\nORD-1 | 5. März 2031 | 1.234,50\u00a0€\n\nYour account (https://example.com/customers/2)',
  );
});
