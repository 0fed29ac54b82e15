import { expect, test } from 'vitest';
import { ASK, flow, SHOP_SETTINGS, VISIT } from '../support/shop.ts';
import { PATIENTLY, partsOf, wordsOf } from '../support/slack.ts';
import { onEachStore } from '../support/stores.ts';
import { browserAt, PASSWORD } from '../support/visitor.ts';
import { named } from './notices.ts';
import { APPROVE, startWithSlack } from './slack.ts';

onEachStore((start) => {
  test('two managers approve from Slack, a changed value is asked again there, and the starter cannot vote', async () => {
    const { slack, server, message, link, join } = await startWithSlack({}, start);
    const run = await server.run('count', 1);
    const notice = await message();
    expect(JSON.stringify(notice)).not.toContain('Ana');

    const starters = await link('starter', server.admin, notice);
    expect(wordsOf(starters)).toContain('someone other than the person who started');
    expect(wordsOf(starters)).not.toContain('Approve');

    const [first, second] = [await join('first', notice), await join('second', notice)];
    expect(wordsOf(first)).toContain('visits: 0 → 1');
    expect(wordsOf(await slack.submit('starter', first, APPROVE))).toContain('decided nothing');
    expect(wordsOf(await slack.submit('first', first, APPROVE))).toContain('Waiting for 1 more');
    expect(wordsOf(await slack.submit('first', first, APPROVE))).toMatch(/decided nothing.*already/);

    server.shop.exec('update customers set visits = 5');
    const again = await slack.submit('second', second, APPROVE);
    expect(wordsOf(again)).toMatch(/visits: was 0, is now 5.*visits: 5 → 6.*0 of 2/s);
    // The first question's dialog answers nothing now.
    expect(wordsOf(await slack.submit('first', first, APPROVE))).toMatch(/Values changed.*0 of 2/s);
    expect(server.customer(1).visits).toBe(5);

    const last = await slack.click('first', await message(1));
    await slack.submit('second', again, APPROVE);
    expect(wordsOf(await slack.submit('first', last, APPROVE))).toContain('is now: finished');
    expect(wordsOf(await slack.submit('first', last, APPROVE))).toMatch(/settled.*decided nothing/);
    expect(wordsOf(await slack.click('second', notice))).toMatch(/settled.*decided nothing/);
    expect(server.customer(1).visits).toBe(6);

    const votes = (await server.activity('channel=slack')).filter(({ action }) => action === 'answerStep');
    expect(votes.map(({ client, status }) => [client, status])).toEqual(
      Array(4).fill(['#approvals', 'completed']),
    );
    expect((await server.settled(run.id)).runState).toBe('finished');
    await expect
      .poll(
        () => slack.messages.map((each) => /settled/.test(wordsOf(each)) && !/Answer/.test(wordsOf(each))),
        PATIENTLY,
      )
      .toEqual([true, true]);
  });
});

test('an account answers only while it is linked to an enabled user, by a fresh code from their session', async () => {
  const { slack, server, message, codeOf, link } = await startWithSlack();
  const person = await named(server, 'person');
  await server.run('count', 1);
  const notice = await message();
  const linking = await slack.click('person', notice);
  const tryCode = async (name, Code) => slack.submit(name, linking, { Code });
  expect(wordsOf(linking)).toMatch(/not linked.*decided nothing/);
  expect((await person.post('/api/me/slack/code', {})).status).toBe(403);

  const old = await codeOf(person);
  server.advanceClock(600_001);
  for (const code of ['wrong', old]) expect((await tryCode('person', code)).errors.code).toContain('wrong');

  const code = await codeOf(person);
  const dialog = await tryCode('person', ` ${code.toLowerCase().replaceAll('-', ' ')}\n`);
  expect((await person.get('/api/me/slack')).body).toEqual({ isOn: true, accountName: 'person' });
  expect((await tryCode('stranger', code)).errors.code).toContain('used');
  expect(wordsOf(await slack.submit('stranger', dialog, APPROVE))).toContain('not linked');

  await person.send('DELETE', '/api/me/slack');
  expect(wordsOf(await slack.submit('person', dialog, APPROVE))).toContain('not linked');

  await link('person', person, notice);
  await server.admin.patch(`/api/users/${person.user.id}`, { disabled: true });
  expect(wordsOf(await slack.submit('person', dialog, APPROVE))).toContain('not linked');
  expect((await server.settled(1)).summary.question.votes.missing).toBe(2);
});

test('a password reset unlinks Slack', async () => {
  const { slack, server, message, link } = await startWithSlack();
  const person = await named(server, 'person');
  await server.run('count', 1);
  const notice = await message();
  await link('person', person, notice);

  // The first link invites, and the second resets.
  for (const isLinked of [true, false]) {
    const { url } = (await server.admin.post(`/api/users/${person.user.id}/password-link`, {})).body;
    await browserAt(server.url).redeem(url, { password: PASSWORD });

    expect(wordsOf(await slack.click('person', notice)).includes('not linked')).toBe(!isLinked);
  }
});

test("masks and scopes hold in a dialog, and people's text stays text", async () => {
  const markup = '<!channel> *bold* <https://example.com|link> :smile:';
  const customers = { ...SHOP_SETTINGS.collections.customers, maskedFields: { name: {} } };
  const step = { ...ASK, title: markup, prompt: '${{ record.name }} ${{ record.note }}' };
  const { server, message, join } = await startWithSlack({
    workflows: { ask: flow([step]) },
    settings: { collections: { customers } },
  });
  server.shop.prepare('update customers set note = ?').run(`${markup}${'😀'.repeat(4000)}end`);
  await server.run('ask', 1);
  const notice = await message();
  const dialog = await join('near', notice);

  expect(wordsOf(dialog)).toMatch(/••••.*end/s);
  expect(JSON.stringify(dialog)).not.toMatch(/Ana|hash-of/);
  expect(notice.text).toContain('&lt;!channel&gt;');
  for (const each of [notice, dialog]) {
    const holders = partsOf(each.blocks).filter(({ text }) => String(text).includes('<!channel>'));
    expect(new Set(holders.map(({ type, emoji }) => `${type} ${emoji}`))).toEqual(
      new Set(['plain_text false']),
    );
  }

  const outside = await join('far', notice, { role: 'local', tags: { country: 'FR' } });
  expect(JSON.stringify(outside)).not.toMatch(/bold|Your answer/);
});

test('a form and a choice are answered in a dialog, and a wrong value keeps it open', async () => {
  const form = {
    risk: { type: 'number', required: true, max: 100 },
    isUrgent: { type: 'boolean' },
    memo: {},
  };
  const steps = [
    { ...ASK, form },
    {
      ...VISIT,
      set: { risk: '${{ steps.ask.risk }}', note: '${{ steps.ask.isUrgent ? "urgent" : "calm" }}' },
    },
    { id: 'pick', type: 'condition', mode: 'manual', options: [{ answer: 'Pay' }, { answer: 'decline' }] },
  ];
  const { slack, server, message, join } = await startWithSlack({ workflows: { ask: flow(steps) } });
  await server.run('ask', 1);
  const dialog = await join('clerk', await message());
  const send = (risk) => slack.submit('clerk', dialog, { risk, isUrgent: 'Yes', 'Your answer': 'Confirm' });

  for (const risk of ['', 'many', '101']) expect((await send(risk)).errors.decision).toContain('"risk"');
  await send('42');
  expect(server.customer(1)).toMatchObject({ risk: 42, note: 'urgent' });

  await slack.submit('clerk', await slack.click('clerk', await message(1)), {
    'Your answer': 'decline',
    Comment: 'No',
  });
  const { steps: done } = (await server.admin.get('/api/runs/1/detail')).body;
  expect(done[2]).toMatchObject({ context: { selectedOption: 'decline' }, comment: 'No' });
});

test('a task that Slack cannot show whole is not answered there', async () => {
  const workflows = { ask: flow([{ ...ASK, form: { receipt: { type: 'file' } } }]) };
  const { server, message, join } = await startWithSlack({ workflows });
  await server.run('ask', 1);
  const dialog = await join('clerk', await message());

  expect(wordsOf(dialog)).toContain('Answer it in Countersign');
  expect(dialog.submit).toBeUndefined();
});

test('a request is decided under its revision, and a slow action is reported once it has run', async () => {
  const support = {
    ...SHOP_SETTINGS.roles.support,
    actions: { '*': { can: ['trigger'], requireApproval: true } },
  };
  const run = 'async () => { await new Promise((done) => setTimeout(done, 2100)); return "Refunded"; }';
  const { slack, server, message, link } = await startWithSlack({
    files: { 'actions.mjs': `export default [{ name: 'refund', collection: 'customers', run: ${run} }];` },
    settings: { roles: { ...SHOP_SETTINGS.roles, support } },
  });
  const clerk = await (await named(server, 'clerk')).assistant();
  await clerk.call('executeAction', { collectionName: 'customers', actionName: 'refund', recordIds: [1] });
  const dialog = await link('admin', server.admin, await message());

  server.shop.exec('update customers set balance = 1');
  const again = await slack.submit('admin', dialog, APPROVE);
  expect(wordsOf(again)).toMatch(/Values changed.*\n.*balance/);
  await slack.submit('admin', dialog, APPROVE);
  expect((await server.admin.get('/api/approvals/1')).body.status).toBe('pending');

  expect(wordsOf(await slack.submit('admin', again, APPROVE))).toContain('on its way');
  await expect.poll(() => slack.updatedViews.map(wordsOf).join(), PATIENTLY).toContain('is now: completed');
});
