import { expect, onTestFinished, test } from 'vitest';
import { createRecoveryLink } from '../../src/access/lost-passwords.ts';
import { COMMAND_LINE } from '../../src/audit/log.ts';
import { consent, cookieJar, oauthClient, sessionOf } from '../oauth/flow.ts';
import { httpClient, mcpClient, overHttp } from '../support/clients.ts';
import { cheapHash } from '../support/passwords.ts';
import { hasPostgres } from '../support/postgres.ts';
import { startServer } from '../support/server.ts';
import { flow, VISIT } from '../support/shop.ts';
import { startSmtp } from '../support/smtp.ts';
import { createPostgresStore } from '../support/template-stores.ts';
import { browserAt, PASSWORD } from '../support/visitor.ts';

const YES = { stepIndex: 0, confirm: true };
const NOT_THEIRS = 'Somebody else made this token';

async function withColleagues(settings = {}) {
  const server = await startServer({
    settings,
    workflows: {
      two: flow([{ ...VISIT, approval: { inbox: 'reviews', count: 2 } }]),
      other: flow([{ ...VISIT, mode: 'confirm', otherPerson: true }]),
      open: flow([{ ...VISIT, mode: 'confirm', assistantMayAnswer: true }]),
    },
  });
  const colleague = () => server.person({ level: 'admin', role: 'admin', passwordHash: cheapHash(PASSWORD) });
  const tokenBy = async (maker, { user }, kind = 'api') =>
    httpClient(() => server.url, (await maker.post('/api/tokens', { userId: user.id, kind })).body.secret);
  async function resetWith(url: string) {
    const browser = browserAt(server.url);
    await browser.redeem(url, { password: 'another sample password' });

    return { post: (path: string, body) => browser.send('POST', path, body) };
  }
  const resetByAdmin = async ({ user }, admin = server.admin) =>
    resetWith((await admin.post(`/api/users/${user.id}/password-link`, {})).body.url);

  return {
    server,
    ana: await colleague(),
    ben: await colleague(),
    cleo: await colleague(),
    tokenBy,
    resetWith,
    resetByAdmin,
  };
}

test('a token made for a colleague, or made with one, neither votes nor steers, and their own does', async () => {
  const { server, ana, ben, tokenBy } = await withColleagues();
  const run = await server.run('two', 1);
  const made = await tokenBy(server.admin, ana);

  for (const token of [made, await tokenBy(made, ana)]) {
    expect((await token.get(`/api/runs/${run.id}`)).status).toBe(200);
    for (const [verb, body] of [
      ['answer', YES],
      ['answer', { ...YES, confirm: false }],
      ['retry', {}],
      ['mark-done', {}],
      ['revise', { stepIndex: 0 }],
    ])
      expect((await token.post(`/api/runs/${run.id}/${verb}`, body)).text, verb).toContain(NOT_THEIRS);
  }

  await server.answer(run, YES, await tokenBy(ana, ana));
  expect((await server.answer(run, YES, ben)).runState).toBe('finished');
});

test("an assistant's token made for a colleague answers nothing, and no such token decides a request", async () => {
  const { server, ana, tokenBy } = await withColleagues();
  const { secret } = (await server.admin.post('/api/tokens', { userId: ana.user.id, kind: 'assistant' }))
    .body;
  const assistant = await mcpClient(overHttp(server.url, secret));
  onTestFinished(() => assistant.client.close());

  const { runId } = await assistant.call('triggerWorkflow', {
    workflowId: await server.idOf('open'),
    recordId: '1',
  });
  await server.settled(runId);
  expect((await assistant.refusal('submitWorkflowInput', { runId, ...YES })).text).toContain(NOT_THEIRS);

  await assistant.call('proposeChange', {
    writes: [{ create: 'vouchers', set: { code: 'NEW' } }],
    reason: 'Sample',
  });
  const [{ id }] = (await ana.get('/api/approvals')).body.items;
  const made = await tokenBy(server.admin, ana);
  for (const decision of ['approve', 'reject'])
    expect((await made.post(`/api/approvals/${id}/decision`, { decision })).text).toContain(NOT_THEIRS);
  expect((await ana.post(`/api/approvals/${id}/decision`, { decision: 'approve' })).body.status).toBe(
    'completed',
  );
});

test('whoever made the token that started a run is not its other person', async () => {
  const { server, ana, ben, tokenBy } = await withColleagues();
  const run = await server.run('other', 1, { by: await tokenBy(server.admin, ana) });

  await expect(server.answer(run, YES)).rejects.toThrow('a token that you made');
  expect((await server.answer(run, YES, ben)).runState).toBe('finished');
});

test('an admin and those whose reset links they were shown count as one, until a reset that no admin saw', async () => {
  const { server, ana, ben, cleo, resetWith, resetByAdmin } = await withColleagues();
  const [asAna, asBen] = [await resetByAdmin(ana), await resetByAdmin(ben)];

  await expect(server.answer(await server.run('other', 2), YES, asAna)).rejects.toThrow(
    'two different people',
  );
  const run = await server.answer(await server.run('two', 1, { by: cleo }), YES, asAna);
  for (const by of [asBen, server.admin])
    await expect(server.answer(run, YES, by)).rejects.toThrow('two different people');

  const benHimself = await resetWith((await createRecoveryLink(server.core, COMMAND_LINE, ben.user)).url);
  expect((await server.answer(run, YES, benHimself)).runState).toBe('finished');
});

test("a password reset revokes the user's tokens and assistants, and nobody else's", async () => {
  const { server, ana, ben, resetByAdmin } = await withColleagues();
  const client = oauthClient(server.url);
  await client.register();
  const { returned } = await consent(cookieJar(await sessionOf(server.core, ana)), client.authorizationUrl());
  const { body: tokens } = await client.redeem(returned);
  const statuses = async () => [
    await client.statusWith(tokens),
    (await ana.get('/api/me')).status,
    (await ben.get('/api/me')).status,
  ];

  expect(await statuses()).toEqual([200, 200, 200]);
  await resetByAdmin(ana);
  expect(await statuses()).toEqual([401, 401, 200]);
});

test.for(['SQLite', 'PostgreSQL'])(
  'on %s, further reset links among such accounts do not tell them apart',
  async (kind, { skip }) => {
    skip(kind === 'PostgreSQL' && !hasPostgres);
    const settings = kind === 'PostgreSQL' ? { store: await createPostgresStore() } : {};
    const { server, ana, ben, resetWith, resetByAdmin } = await withColleagues(settings);
    const run = await server.run('other', 1);

    const asAna = await resetByAdmin(ana, await resetByAdmin(ana));
    await expect(server.answer(run, YES, asAna)).rejects.toThrow('two different people');

    const asBen = await resetByAdmin(ben, asAna);
    await resetWith((await createRecoveryLink(server.core, COMMAND_LINE, ana.user)).url);
    await expect(server.answer(run, YES, asBen)).rejects.toThrow('two different people');
  },
);

test("an emailed link is its user's own, and the one that the admin was shown beside it is not", async () => {
  const smtp = await startSmtp();
  const { server, ana, resetWith } = await withColleagues({ email: smtp.settings });
  const invitation = { email: 'dev@example.com', level: 'user', role: 'admin', team: 'operations' };
  const { link } = (await server.admin.post('/api/users', invitation)).body;
  const shown = (await server.admin.post(`/api/users/${ana.user.id}/password-link`, {})).body;
  const [emailed] = /http\S+#\S+/.exec(smtp.messages[1].text);
  const run = await server.run('other', 1);

  await expect(server.answer(run, YES, await resetWith(link.url))).rejects.toThrow('two different people');
  expect((await server.answer(run, YES, await resetWith(emailed))).runState).toBe('finished');
  expect((await browserAt(server.url).redeem(shown.url, { password: PASSWORD })).status).toBe(404);
});
