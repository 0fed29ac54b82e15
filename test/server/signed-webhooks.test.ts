import { createHmac } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { sign } from '@octokit/webhooks-methods';
import { Webhook } from 'standardwebhooks';
import Stripe from 'stripe';
import { expect, test } from 'vitest';
import { checkWebhooks } from '../../src/config/check-webhooks.ts';
import { settingsSchema } from '../../src/config/settings.ts';
import { startDueRuns } from '../../src/runs/callbacks/owed-runs.ts';
import { startCookbook, WEBHOOK_SECRET } from '../support/cookbook.ts';
import { pathOf, startServer } from '../support/server.ts';
import { flow } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

const SECRET = `whsec_${btoa('a sample secret of some length')}`;
const BOT = { email: 'bot@example.com', isService: true };
const START = {
  when: 'body.type == "dispute"',
  workflow: 'dispute',
  record: 'body.customer',
  inputs: { reason: 'body.reason' },
};
const HOOK = { verify: 'stripe', secret: SECRET, runAs: BOT.email, routes: [START] };
const DISPUTE = { id: 'evt_1', type: 'dispute', customer: 1, reason: 'Zoë' };

const byStripe = (payload, secret = SECRET, age = 0) => ({
  'stripe-signature': Stripe.webhooks.generateTestHeaderString({
    payload,
    secret,
    timestamp: Math.floor(Date.now() / 1000) - age,
  }),
});

function byStandard(payload, secret = SECRET, age = 0) {
  const at = new Date(Date.now() - age * 1000);

  return {
    'webhook-id': 'msg_1',
    'webhook-timestamp': String(Math.floor(at.getTime() / 1000)),
    'webhook-signature': new Webhook(secret).sign('msg_1', at, payload),
  };
}

async function deliver(server, body, headers) {
  const url = `${server.url}/api/webhooks/from/payments`;
  const sent = { connection: 'close', 'content-type': 'application/json', ...headers };

  return (await fetch(url, { method: 'POST', body, headers: sent })).status;
}

async function receiving(hook = {}, { start = startServer, settings = {}, bot = true } = {}) {
  const dispute = {
    ...flow([{ id: 'look', type: 'guideline', prompt: '${{ inputs.reason }}' }]),
    inputs: { reason: { type: 'string' } },
    triggers: { webhook: true, fallbackInbox: 'reviews' },
  };
  const server = await start({
    workflows: { dispute },
    settings: { webhooks: { payments: { ...HOOK, ...hook } }, ...settings },
  });
  if (bot) await server.person(BOT);

  return {
    server,
    send: (body) => deliver(server, JSON.stringify(body), byStripe(JSON.stringify(body))),
    runs: () => server.inStore('select id, record_id from runs order by id'),
    logged: async () =>
      (await server.activity())
        .filter(({ action }) => action === 'receiveCallback')
        .map(({ detail }) => detail)
        .join('\n'),
  };
}

test.each([
  ['stripe', byStripe, true],
  ['standard', byStandard, true],
  [
    'github',
    async (payload, secret = SECRET) => ({ 'x-hub-signature-256': await sign(secret, payload) }),
    false,
  ],
  [
    { header: 'X-Signature', algorithm: 'sha512', encoding: 'base64', prefix: 'v1=' },
    (payload, secret = SECRET) => ({
      'x-signature': `v1=${createHmac('sha512', secret).update(payload).digest('base64')}`,
    }),
    false,
  ],
])(
  'a signature of %j holds for its very bytes, and a repeat counts once',
  async (verify, signed, expires) => {
    const { server, runs } = await receiving({ verify });
    const body = `${JSON.stringify(DISPUTE, null, 3)}\r\n`;

    expect(await deliver(server, body, {})).toBe(401);
    expect(await deliver(server, body.trim(), await signed(body))).toBe(401);
    expect(await deliver(server, '{', await signed(body))).toBe(401);
    expect(await deliver(server, body, await signed(body, btoa('another secret')))).toBe(401);
    if (expires) expect(await deliver(server, body, await signed(body, SECRET, 310))).toBe(401);
    expect(await runs()).toEqual([]);

    const headers = await signed(body);
    expect(await Promise.all([1, 2, 3].map(() => deliver(server, body, headers)))).toEqual([202, 202, 202]);
    const [{ id }] = await runs();
    expect((await server.settled(id)).summary.question.prompt).toBe('Zoë');

    await server.admin.post(`/api/runs/${id}/abort`);
    expect([await deliver(server, body, headers), (await runs()).length]).toEqual([202, 1]);
  },
);

onEachStore((start) => {
  test('a run that must wait for an active one, or for the rate, starts after a restart', async () => {
    const { server, send, runs } = await receiving(
      {},
      { start, settings: { limits: { webhookPerMinute: 2 } } },
    );
    for (const [index, customer] of [1, 1, 2, 3].entries())
      expect(await send({ ...DISPUTE, id: `evt_${index}`, customer })).toBe(202);

    const early = await runs();
    expect(early.map(({ recordId }) => recordId)).toEqual(expect.arrayContaining(['1', '2']));
    await server.settled(early[0].id);
    await server.admin.post(`/api/runs/${early[0].id}/abort`);
    await server.restart();

    for (const _ of [1, 2]) {
      server.advanceClock(61_000);
      await Promise.all([startDueRuns(server.core), startDueRuns(server.core)]);
    }
    expect((await runs()).map(({ recordId }) => recordId).sort()).toEqual(['1', '1', '2', '3']);
    expect(await server.inStore('select digest from callbacks where owed is not null')).toEqual([]);
  });
});

test('what no route can use is acknowledged and logged, and may be delivered again once that is mended', async () => {
  const { server, send, runs, logged } = await receiving();
  const bodies = [{ type: 'other' }, { customer: undefined }, { customer: 99 }];
  for (const body of bodies) expect(await send({ ...DISPUTE, ...body })).toBe(202);

  expect(await runs()).toEqual([]);
  for (const reason of [
    /evt_1. No route matches/,
    /Route 1: `body.customer` is empty/,
    /not started. "customers" has no record/,
  ])
    expect(await logged()).toMatch(reason);

  server.shop.exec('update customers set id = 99 where id = 3');
  await send({ ...DISPUTE, customer: 99 });
  expect(await runs()).toMatchObject([{ recordId: '99' }]);
});

test('what cannot be kept is not acknowledged', async () => {
  const { server, send, logged } = await receiving({}, { bot: false });
  const deep = '['.repeat(5000) + ']'.repeat(5000);

  expect(await send(DISPUTE)).toBe(503);
  expect(await logged()).toMatch(/must name an enabled service user/);
  for (const body of ['{', deep]) expect(await deliver(server, body, byStripe(body))).toBe(400);
  expect(await send({ filler: 'x'.repeat(1024 * 1024) }).catch(() => 413)).toBe(413);
});

test('a compressed body is refused as such, on every webhook', async () => {
  const { server } = await receiving();

  for (const path of ['from/payments', 'event/paid']) {
    const request = { method: 'POST', body: gzipSync('{}'), headers: { 'content-encoding': 'gzip' } };
    const response = await fetch(`${server.url}/api/webhooks/${path}`, request);

    expect([response.status, (await response.json()).code]).toEqual([415, 'unsupported_encoding']);
  }
});

test("GitHub's form is read as its JSON, with long numbers whole", async () => {
  const route = { ...START, when: 'headers["x-github-event"] == "issues"', inputs: { reason: 'body.id' } };
  const { server, runs } = await receiving({ verify: 'github', routes: [route] });
  const body = String(new URLSearchParams({ payload: '{"customer":1,"id":9007199254740993}' }));
  await deliver(server, body, {
    'content-type': 'application/x-www-form-urlencoded',
    'x-github-event': 'issues',
    'x-hub-signature-256': await sign(SECRET, body),
  });

  expect((await server.settled((await runs())[0].id)).summary.question.prompt).toBe('9007199254740993');
});

test.each([
  [{ routes: [{ when: 'true' }] }, /"event" or "workflow" is missing/],
  [{ routes: [{ event: 'a', record: 'body.id' }] }, /starts no workflow/],
  [{ id: 'payload.id' }, /"payload" is unknown/],
  [{ verify: 'standard', secret: 'not Base64' }, /whsec_/],
])('the settings refuse %j', (change, message) => {
  const { error } = settingsSchema.safeParse({
    database: 'a',
    webhooks: { payments: { ...HOOK, ...change } },
  });

  expect(error.issues).toMatchObject([{ message: expect.stringMatching(message) }]);
});

test('check compares a route with its workflow', () => {
  const settings = {
    webhooks: { payments: { routes: [{ ...START, record: undefined }, { workflow: 'disput' }] } },
  };
  const findings = checkWebhooks(settings, [{ name: 'dispute', collection: 'customers' }]);

  expect(findings.map(({ message }) => message).join()).toMatch(
    /trigger on.*"record" is missing.*"reason".*"disput"/,
  );
});

test.each(['early', 'twice', 'during a restart'])(
  "the cookbook's refund takes a callback that comes %s",
  async (when) => {
    const body = JSON.stringify({
      id: 'evt_1',
      type: 'refund.updated',
      data: { object: { id: 're_1', status: 'succeeded' } },
    });
    const callBack = () => deliver(server, body, byStripe(body, WEBHOOK_SECRET));
    const { server, start, agent, requests, column } = await startCookbook(async ({ path }) => {
      if (path === '/oauth/token') return { body: { access_token: 'sample-token', expires_in: 3600 } };
      if (when === 'early') await callBack();

      return { body: { id: 're_1' } };
    });
    await server.person(BOT);
    const run = await server.answer(await start('Refund by card', 3), { confirm: true }, agent);

    if (when === 'twice') expect(await Promise.all([callBack(), callBack()])).toEqual([202, 202]);
    if (when === 'during a restart') {
      await server.restart({ runtime: false });
      expect(await callBack()).toBe(202);
      await server.restart();
    }

    expect(pathOf(await server.after(1000, run))).toEqual(['refund', 'result', 'outcome', 'save', 'done']);
    expect(column('select status from orders where id = 3')).toEqual(['refunded']);
    expect(await server.inStore('select id from events')).toHaveLength(1);
    expect(requests.slice(1)).toMatchObject([
      {
        path: '/v1/refunds',
        sent: expect.stringMatching(/^amount=\d+&metadata%5Border%5D=\S+$/),
        headers: { authorization: 'Bearer sample-token', 'idempotency-key': expect.any(String) },
      },
    ]);
  },
);
