import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadProject } from '../../src/config/project.ts';
import { serve } from '../../src/serve.ts';
import { TIMING } from '../../src/timing.ts';
import { HOUR, runAs, startFiring } from '../firing/firing.ts';
import { hasPostgres } from '../support/postgres.ts';
import { createProject, startServer } from '../support/server.ts';
import { startService } from '../support/service.ts';
import { ASK, flow, SHOP_SETTINGS, VISIT } from '../support/shop.ts';
import { startSmtp } from '../support/smtp.ts';
import { onEachStore } from '../support/stores.ts';
import { createPostgresStore } from '../support/template-stores.ts';
import { ASKING, named, sendDue, WAITING } from './notices.ts';

const DAY = 86_400_000;
const BY_EMAIL = { reviews: { email: true } };

/** Who has been told what since the last call, in an email of its own or with others. */
async function newMail(server, smtp) {
  await sendDue(server);

  return smtp.messages
    .splice(0)
    .flatMap(({ recipients, text }) =>
      text.match(/.+(?=\nhttp)/g).map((line) => `${recipients.join().split('@')[0]}: ${line}`),
    )
    .sort();
}

onEachStore((start) => {
  test('a mail server that is down holds up no run, and gets what still waits once it is up, after a restart too', async () => {
    const down = await startSmtp();
    await down.close();
    const server = await start({ workflows: ASKING, settings: { email: down.settings, notify: BY_EMAIL } });
    const runs = [await server.run('ask', 1), await server.run('ask', 2), await server.run('ask', 3)];
    await sendDue(server);

    expect(server.logs).toContainEqual(expect.objectContaining({ willRetry: true }));
    expect((await server.answer(runs[2])).runState).toBe('finished');

    await server.restart();
    const up = await startSmtp({ port: Number(new URL(down.settings.url).port) });
    server.advanceClock(600_000);

    expect(await newMail(server, up)).toEqual(
      runs.slice(0, 2).map(({ id }) => `admin: ask: run ${id} is waiting at "Have a look".`),
    );
    server.advanceClock(DAY);
    expect(await newMail(server, up)).toEqual([]);
  });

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

async function startWithMail(workflows, notify = BY_EMAIL, smtpOptions = {}) {
  const smtp = await startSmtp(smtpOptions);
  const server = await startServer({ workflows, settings: { email: smtp.settings, notify } });

  return { server, smtp, mail: () => newMail(server, smtp) };
}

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

test('an email that is refused for now is sent again under the same id, and one refused for good is not', async () => {
  const tried = [];
  const refuse = ({ to, messageId }) => {
    if (to.text === 'gone@example.com') return 550;

    return tried.push(messageId) === 1 ? 451 : undefined;
  };
  const { server, mail } = await startWithMail(ASKING, BY_EMAIL, { refuse });
  await named(server, 'gone');
  await server.run('ask', 1);
  await sendDue(server);
  server.advanceClock(600_000);

  expect(await mail()).toEqual([`admin: ${WAITING}`]);
  expect(tried).toEqual([tried[0], tried[0]]);
  expect(await server.inStore('select id from notice_emails')).toEqual([]);
});

test('an email whose sender is refused is kept, and goes once that is mended', async () => {
  let refusal = Object.assign(new Error('Not yours'), { responseCode: 550 });
  const onMailFrom = (_address, _session, done) => done(refusal);
  const { server, mail } = await startWithMail(ASKING, BY_EMAIL, { onMailFrom });
  await server.run('ask', 1);
  await sendDue(server);
  expect(JSON.stringify(server.logs)).toContain('may send as email.from');

  refusal = undefined;
  server.advanceClock(600_000);
  expect(await mail()).toEqual([`admin: ${WAITING}`]);
});

test('somebody who is disabled while their digest waits does not get it', async () => {
  const { server, mail } = await startWithMail(ASKING);
  const leaver = await named(server, 'leaver');
  await leaver.send('PUT', '/api/me/notices', { choice: 'daily' });
  await server.run('ask', 1);
  expect(await mail()).toEqual([`admin: ${WAITING}`]);

  await server.inStore('update users set disabled_at = 1 where id = ?', leaver.user.id);
  server.advanceClock(DAY);

  expect(await mail()).toEqual([]);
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

describe.skipIf(!hasPostgres)('three replicas', () => {
  test('send each notice once, and keep one pace', async () => {
    const times = [];
    const [smtp, chat] = [await startSmtp(), await startService(() => ({ body: times.push(Date.now()) }))];
    const notify = { reviews: { url: chat.url, email: true } };
    const server = await startServer({
      workflows: ASKING,
      settings: { store: await createPostgresStore(), email: smtp.settings, notify },
      timing: { ...TIMING, gatherMs: 0 },
    });
    const options = {
      dir: server.dir,
      port: 0,
      host: '127.0.0.1',
      runtime: false,
      log: server.core.log,
      env: {},
      timing: { gatherMs: 0 },
    };
    const others = [await serve(options), await serve(options)];
    onTestFinished(() => Promise.all(others.map((other) => other.stop())));
    for (const name of ['a', 'b', 'c']) await named(server, name);
    for (const id of [1, 2, 3]) await server.run('ask', id);

    await Promise.all([server, ...others].map(sendDue));
    await Promise.all([server, ...others].map(sendDue));

    const mail = await newMail(server, smtp);
    const posted = chat.requests.flatMap(({ body }) => body.text.match(/run \d/g));
    expect([mail.length, new Set(mail).size, posted]).toEqual([12, 12, ['run 1', 'run 2', 'run 3']]);
    expect(Math.min(...times.slice(1).map((time, at) => time - times[at]))).toBeGreaterThanOrEqual(1000);
  });
});

test.each([
  [{ reviews: {} }, 'Give a "url"'],
  [BY_EMAIL, 'It needs a mail server'],
])('the entry %j is refused', (notify, message) => {
  expect(() => loadProject(createProject({ settings: { notify } }).dir, {})).toThrow(message);
});
