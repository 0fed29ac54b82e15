import { expect, test, vi } from 'vitest';
import { loadProject } from '../../src/config/project.ts';
import { HOUR, runAs, startFiring } from '../firing/firing.ts';
import { createProject } from '../support/server.ts';
import { startService } from '../support/service.ts';
import { ASK, flow, SHOP_SETTINGS, VISIT } from '../support/shop.ts';
import { startSmtp } from '../support/smtp.ts';
import { onEachStore } from '../support/stores.ts';
import { ASKING, BY_EMAIL, named, newMail, sendDue, startWithMail } from './notices.ts';

const DAY = 86_400_000;
onEachStore((start) => {
  test('each person gets every notice, a daily digest or none, as they chose', async () => {
    const smtp = await startSmtp();
    const server = await start({ workflows: ASKING, settings: { email: smtp.settings, notify: BY_EMAIL } });
    const [daily, none] = [await named(server, 'daily'), await named(server, 'none')];
    await daily.send('PUT', '/api/me/notices', { choice: 'daily' });
    await none.send('PUT', '/api/me/notices', { choice: 'none' });
    expect((await none.send('PUT', '/api/me/notices', { choice: 'weekly' })).status).toBe(400);
    server.advanceClock(DAY - (Date.now() % DAY) + 12 * 3_600_000);

    for (const id of [1, 2]) await server.run('ask', id);
    expect((await newMail(server, smtp)).map((line) => line.split(':')[0])).toEqual(['admin', 'admin']);
    server.advanceClock(17.9 * 3_600_000);
    expect(await newMail(server, smtp)).toEqual([]);

    server.advanceClock(0.2 * 3_600_000);
    await sendDue(server);
    expect(smtp.messages).toMatchObject([
      { recipients: ['daily@example.com'], subject: 'Your daily digest: 2 notices' },
    ]);
    expect(smtp.messages[0].text.match(/\/runs\/\d+/g)).toEqual(['/runs/1', '/runs/2']);
  });

  test('an approval request is told to those who may approve it, and its decision to the requester', async () => {
    const [smtp, chat] = [await startSmtp(), await startService()];
    const support = {
      ...SHOP_SETTINGS.roles.support,
      actions: { '*': { can: ['trigger'], requireApproval: true } },
    };
    const server = await start({
      files: {
        'actions.mjs': `export default [{ name: 'refund', collection: 'customers', run: ({ refuse }) => refuse('No') }];`,
      },
      settings: {
        roles: { ...SHOP_SETTINGS.roles, support },
        email: smtp.settings,
        notify: { ...BY_EMAIL, 'team:finance': { url: chat.url, email: true } },
      },
    });
    const clerk = await (await named(server, 'clerk')).assistant();
    await named(server, 'bystander');
    await named(server, 'boss', { role: 'admin', team: 'finance' });
    const request = () =>
      clerk.call('executeAction', { collectionName: 'customers', actionName: 'refund', recordIds: [1] });
    const approve = () => server.admin.post('/api/approvals/1/decision', { decision: 'approve' });

    await request();
    await request();
    expect(await newMail(server, smtp)).toEqual([
      'admin: refund: request 1 is waiting for approval.',
      'boss: refund: request 1 is waiting for approval.',
    ]);
    expect(chat.requests.map(({ body }) => body.text)).toEqual([
      `refund: request 1 is waiting for approval. ${server.url}/inbox?approval=1`,
    ]);

    server.shop.exec('update customers set balance = 1');
    expect((await approve()).status).toBe(409);
    expect(await newMail(server, smtp)).toEqual([
      'boss: refund: request 1 is waiting for approval again, as its values have changed.',
    ]);

    await approve();
    expect(await newMail(server, smtp)).toEqual([
      'clerk: refund: request 1 failed.',
      'clerk: refund: request 1 was approved.',
    ]);
  });
});

test('a task is told only to those who may answer it, with no record value and a link that decides nothing', async () => {
  const step = { ...ASK, title: 'Check ${{ record.name }}\r\nBcc: x@example.com', otherPerson: true };
  const { server, smtp } = await startWithMail({ ask: flow([step]) });
  await named(server, 'near', { role: 'local', tags: { country: 'PT' } });
  await named(server, 'far', { role: 'local', tags: { country: 'FR' } });
  await named(server, 'elsewhere', { team: 'finance' });
  await named(server, 'service', { isService: true });
  const gone = await named(server, 'gone');
  await server.inStore('update users set disabled_at = 1 where id = ?', gone.user.id);

  const run = await server.run('ask', 1);
  await sendDue(server);

  expect(smtp.messages.map(({ recipients }) => recipients)).toEqual([['near@example.com']]);
  const [{ subject, text, headers }] = smtp.messages;
  expect(subject + text).not.toContain('Ana');
  expect(headers.has('bcc')).toBe(false);
  expect(text).toContain(`${server.url}/runs/${run.id}\n`);
  await server.admin.get(`/runs/${run.id}`);
  expect(await server.settled(run.id)).toEqual(run);
});

test('an assignment, a deadline, a decision, a question asked again and a failure are each told', async () => {
  const steps = [
    { ...VISIT, title: 'Count', mode: 'confirm', due: '1d' },
    { id: 'break', title: 'Break', type: 'update-data', mode: 'auto', set: { name: '${{ record.note }}' } },
  ];
  const { server, mail } = await startWithMail(
    { count: flow(steps) },
    { 'team:operations': { email: true } },
  );
  const clerk = await named(server, 'clerk');
  const toBoth = (what) => [`admin: count: run 1 ${what}.`, `clerk: count: run 1 ${what}.`];

  const run = await server.run('count', 1, { by: clerk });
  expect(await mail()).toEqual(toBoth('is waiting at "Count"'));

  for (const { user } of [server.admin, clerk, clerk])
    expect((await server.admin.post('/api/runs/1/assign', { userId: user.id })).status).toBe(200);
  expect(await mail()).toEqual(['clerk: count: run 1 was assigned at "Count".']);

  await server.after(DAY + 1, run);
  expect(await mail()).toEqual(toBoth('is overdue'));

  server.shop.exec('update customers set visits = 5');
  const again = await server.answer(run, { confirm: true }, clerk);
  expect(await mail()).toEqual(toBoth('is waiting at "Count" again, as its values have changed'));

  await server.answer(again, { confirm: true });
  expect(await mail()).toEqual([
    ...toBoth('failed at "Break"'),
    'clerk: count: run 1 was approved at "Count".',
  ]);
});

test('whoever started a run hears which answer another team gave, and not their comment', async () => {
  const options = [{ answer: 'Pay' }, { answer: 'Refuse' }];
  const steps = [
    { id: 'up', type: 'escalation', title: 'Up', inbox: 'payments' },
    { id: 'pick', type: 'condition', title: 'Pick', mode: 'manual', options },
    { ...ASK },
  ];
  const { server, smtp, mail } = await startWithMail({ pay: flow(steps) }, { payments: { email: true } });
  const payer = await named(server, 'payer', { team: 'finance' });
  await payer.send('PUT', '/api/me/notices', { choice: 'none' });

  const picking = await server.answer(await server.run('pay', 1), {}, payer);
  const asking = await server.answer(picking, { answer: 'Pay', comment: 'Ana is fine' }, payer);
  await server.answer(asking, { confirm: false }, payer);
  await sendDue(server);

  expect(smtp.messages.map(({ text }) => text).join()).not.toContain('Ana');
  expect(await mail()).toEqual([
    'admin: pay: run 1 was answered at "Up".',
    'admin: pay: run 1 was answered with "Pay" at "Pick".',
    'admin: pay: run 1 was declined at "Have a look".',
  ]);
});

test('a schedule that begins to fail tells its inbox', async () => {
  const smtp = await startSmtp();
  const { server, bot, after } = await startFiring(
    { schedule: { cron: '0 * * * *', segment: 'unverified', runAs } },
    { settings: { email: smtp.settings, notify: BY_EMAIL } },
  );
  await server.admin.patch(`/api/users/${bot.user.id}`, { disabled: true });
  await after(HOUR);

  expect(await newMail(server, smtp)).toEqual(['admin: job: its schedule is failing, and starts no runs.']);
});

test('a run that notifies nobody stores no notice', async () => {
  const pause = flow([{ id: 'pause', type: 'wait', for: '1d' }]);
  const { server } = await startWithMail(
    { ...ASKING, pause, visit: flow([VISIT]) },
    { payments: { email: true } },
  );
  const chain = vi.spyOn(server.core.store, 'chain');
  for (const name of ['ask', 'pause', 'visit']) await server.run(name, 1);

  const statements = chain.mock.calls.flat(2).map(({ text }) => text);
  expect(statements.join()).toContain('insert into waits');
  expect(statements.join()).not.toMatch(/outbox|notice/);
});

test.each([
  [{ reviews: {} }, 'Give a "url"'],
  [BY_EMAIL, 'It needs a mail server'],
])('the entry %j is refused', (notify, message) => {
  expect(() => loadProject(createProject({ settings: { notify } }).dir, {})).toThrow(message);
});
