import { expect, test } from 'vitest';
import { settingsSchema } from '../../src/config/settings.ts';
import { checkWorkflow } from '../../src/definition/check.ts';
import { decodeText } from '../../src/effects/connectors/http-response.ts';
import { sampleContext } from '../definition/sample-context.ts';
import { lastEntry, startServer } from '../support/server.ts';
import { startService } from '../support/service.ts';
import { flow } from '../support/shop.ts';

const CALL = { id: 'call', type: 'http', connector: 'crm', mode: 'auto' };
const POST = { method: 'POST' };
const DONE = { id: 'done', type: 'end', output: '${{ steps.call }}' };
const errorOf = (run) => lastEntry(run).context.error;

async function calling(step, reply?, { auth = undefined, url = '/v1', settings = {} } = {}) {
  const service = await startService(reply);
  const crm = { type: 'http', url: service.url + url, auth };
  const server = await startServer({
    settings: { connectors: { crm }, ...settings },
    workflows: { call: flow([{ ...CALL, ...step }, DONE]) },
  });

  return { server, service, requests: service.requests, run: (id = 1) => server.run('call', id) };
}

async function withTokens(
  reply?,
  grant = (index) => ({ body: { access_token: `token-${index}`, expires_in: '3600' } }),
  more = {},
) {
  const issuer = await startService((_, index) => grant(index));
  const auth = {
    type: 'oauth2',
    tokenUrl: issuer.url,
    clientId: 'flows.1',
    clientSecret: 'sample-secret',
    scope: 'refunds',
    ...more,
  };

  return { ...(await calling(POST, reply, { auth })), asked: issuer.requests };
}

test('a token is fetched once for many calls, renewed once after a 401 and when it expires, and never logged', async () => {
  let revoked = [];
  const { server, run, asked, requests } = await withTokens(({ headers }) => ({
    status: revoked.includes(headers.authorization) ? 401 : 200,
  }));
  const states = async () => (await Promise.all([1, 2, 3].map(run))).map(({ runState }) => runState);

  expect(await states()).toEqual(Array(3).fill('finished'));
  expect(asked).toMatchObject([
    {
      sent: 'grant_type=client_credentials&scope=refunds',
      headers: { authorization: `Basic ${btoa('flows.1:sample-secret')}` },
    },
  ]);

  revoked = ['Bearer token-0'];
  expect([await states(), asked.length]).toEqual([Array(3).fill('finished'), 2]);

  server.advanceClock(3_590_000);
  await run();
  expect(requests.at(-1).headers.authorization).toBe('Bearer token-2');

  revoked = ['Bearer token-2', 'Bearer token-3'];
  const refused = await run();
  expect([errorOf(refused), asked.length]).toEqual(['The connector "crm" answered 401.', 4]);
  expect(JSON.stringify([server.logs, await server.activity(), refused])).not.toMatch(
    /token-\d|sample-secret/,
  );
});

test.each([
  [
    { status: 401, body: { error: 'invalid_client', error_description: 'sample-secret' } },
    'answered 401 (invalid_client)',
  ],
  [{ body: { access_token: 'two\nlines' } }, 'answered without an access_token'],
  ['hang-up', 'could not be reached'],
])('without a token nothing is sent, and the step fails plainly: %j', async (answer, why) => {
  const { run, requests, asked } = await withTokens(undefined, () => answer, { credentialsIn: 'body' });

  expect(errorOf(await run())).toBe(`The connector "crm" got no token: its auth.tokenUrl ${why}.`);
  expect([requests, asked[0].sent]).toEqual([[], expect.stringContaining('client_secret=sample-secret')]);
});

test("a step calls the connector's own URL with its headers, and reads the reply's", async () => {
  const { server, run, requests } = await calling(
    { headers: { 'X-Name': '${{ record.name }}', 'X-Id': '${{ record.id }}', 'X-None': null } },
    () => ({ headers: { 'X-Request-Id': 'r1', 'set-cookie': 'session=1' } }),
    { auth: { type: 'basic', user: 'sk_sample', password: 'pä%ss' }, url: '/hook?key=1' },
  );
  server.shop.exec("update customers set name = iif(id = 1, 'Ana', 'a' || char(13, 10) || 'X-Other: 1')");
  const { headers } = (await run()).summary.output;

  expect([headers['x-request-id'], headers['set-cookie']]).toEqual(['r1', undefined]);
  expect(errorOf(await run(2))).toMatch(/"X-Name" must be one line/);
  expect(requests).toMatchObject([
    {
      path: '/hook?key=1',
      headers: {
        'x-name': 'Ana',
        'x-id': '1',
        authorization: `Basic ${Buffer.from('sk_sample:pä%ss').toString('base64')}`,
      },
    },
  ]);
  expect(requests[0].headers).not.toHaveProperty('x-none');
});

test.each(['form', 'multipart'])('a %s body is nested, and its values stay values', async (encoding) => {
  const body = { amount: 5, note: 'Zoë&a=1 +', unset: null, lines: [{ price: 'p1' }], expand: ['a', 'b'] };
  const { run, requests } = await calling({ ...POST, encoding, body });
  await run();

  const [{ sent, headers }] = requests;
  const form = await new Response(sent, { headers: { 'content-type': headers['content-type'] } }).formData();
  expect(headers['content-type']).toContain(
    encoding === 'form' ? 'x-www-form-urlencoded' : 'multipart/form-data',
  );
  expect(Object.fromEntries(form)).toEqual({
    amount: '5',
    note: 'Zoë&a=1 +',
    unset: '',
    'lines[0][price]': 'p1',
    'expand[0]': 'a',
    'expand[1]': 'b',
  });
});

test('`numbers` sends all the digits, unquoted', async () => {
  const body = { text: '${{ record.note }}', lines: [{ id: '${{ record.note }}' }] };
  const { server, run, requests } = await calling({ ...POST, body, numbers: ['lines.id'] });
  server.shop.exec("update customers set note = iif(id = 1, '9007199254740993', '1,\"admin\":true')");
  await run();

  expect(errorOf(await run(2))).toMatch(/has no number there/);
  expect(requests.map(({ sent }) => sent)).toEqual([
    '{"text":"9007199254740993","lines":[{"id":9007199254740993}]}',
  ]);
});

test.each([
  [503, [99.5, 5], 2],
  [500, [99.5, 99.5], 1],
])('one key is one request, when a value changes after a %i', async (status, bodies, keys) => {
  const step = { ...POST, idempotent: true, body: '${{ record.balance }}', retry: { times: 1, after: '1m' } };
  const { server, run, requests } = await calling(step, (_, index) => ({ status: index ? 200 : status }));
  const paused = await run();
  server.shop.exec('update customers set balance = 5');

  expect((await server.after(60_000, paused)).runState).toBe('finished');
  expect(requests.map(({ body }) => body)).toEqual(bodies);
  expect(new Set(requests.map(({ headers }) => headers['idempotency-key'])).size).toBe(keys);
});

test.each([
  ['5a6feb', 'text/plain; charset=iso-8859-1', 'Zoë'],
  ['8035', 'text/plain;Charset="Windows-1252"', '€5'],
  ['fffe5a006f00eb00', 'application/json', 'Zoë'],
  ['efbbbf5a6fc3ab', 'text/plain; charset=iso-8859-1', 'Zoë'],
  ['5a6fc3ab', 'text/plain; charset=unheard-of', 'Zoë'],
])('the bytes %s as %s are %s', (hex, type, text) =>
  expect(decodeText(Buffer.from(hex, 'hex'), type)).toBe(text),
);

test('a reply is read in the charset that it declares', async () => {
  const headers = { 'content-type': 'text/plain; charset=iso-8859-1' };
  const { run } = await calling({}, () => ({ headers, bytes: Buffer.from('Zoë', 'latin1') }));

  expect((await run()).summary.output.body).toBe('Zoë');
});

test.each([
  [
    'link',
    { headers: { link: '</v1/a?p=0>; rel="prev"; title="a, <b>", <a?p=2>; rel="last next"' } },
    '/v1/a?p=2&key=k',
  ],
  ['body.next', { next: '/v1/a?p=2' }, '/v1/a?p=2&key=k'],
  [
    'has(body.more) ? {"after": body.data[size(body.data) - 1]} : null',
    { more: true },
    '/v1/a?key=k&after=2',
  ],
  ['{"cursor": body.cursor}', { cursor: 'a&b' }, '/v1/a?key=k&cursor=a%26b'],
])('pages are followed by %s', async (next, { headers, ...first }, second) => {
  const pages = [{ headers, body: { data: [1, 2], ...first } }, { body: { data: [3], cursor: '' } }];
  const step = { path: '/a', pages: { items: 'body.data', next, max: 2 } };
  const { run, requests } = await calling(step, (_, index) => pages[index], { url: '/v1?key=k' });

  expect((await run()).summary.output.items).toEqual([1, 2, 3]);
  expect(requests.map(({ path }) => path)).toEqual(['/v1/a?key=k', second]);
});

test("pages end at `max` and at the connector's URL, and a page that cannot be read fails the step", async () => {
  const elsewhere = await startService();
  let body;
  const { server, run, requests } = await calling(
    { pages: { items: 'body.data', next: 'body.next', max: 3 } },
    () => ({ body }),
  );

  for (const [given, asked, error] of [
    [{ next: '?again' }, 3, /more pages than the 3/],
    [{ next: `${elsewhere.url}/v1` }, 1, /outside the connector's URL/],
    [{ next: '/v1/../admin' }, 1, /outside the connector's URL/],
    [{ next: 'cursor1' }, 1, /name its parameter/],
    [{ data: undefined }, 1, /gave no list on page 1/],
  ]) {
    body = { data: [1], ...given };
    const failed = await run();

    expect([requests.splice(0).length, errorOf(failed)]).toEqual([asked, expect.stringMatching(error)]);
    await server.admin.post(`/api/runs/${failed.id}/abort`);
  }
  expect(elsewhere.requests).toEqual([]);
});

test('a masked value in a header stays masked in the question, and in what the reply repeats', async () => {
  const { server, run, requests } = await calling(
    { mode: 'confirm', headers: { 'X-Note': '${{ record.note }}' }, pages: { items: 'body', next: 'link' } },
    ({ headers }) => ({ headers: { echo: headers['x-note'] }, body: [headers['x-note']] }),
    { settings: { collections: { customers: { maskedFields: { note: {} } } } } },
  );
  server.shop.exec("update customers set note = 'sample-marker'");
  const parked = await run();
  const detail = async () => (await server.admin.get(`/api/runs/${parked.id}/detail`)).body;
  const asked = await detail();
  const done = [await server.answer(parked, { confirm: true }), await detail()];

  expect(requests[0].headers['x-note']).toBe('sample-marker');
  expect(JSON.stringify(asked).match(/(?<="X-Note":").*?(?=")/g)).toContain('••••');
  expect(JSON.stringify([asked, done, await server.activity()])).not.toContain('sample-marker');
});

test.each([
  [{ headers: { Host: 'a' } }, /sets "Host" itself/],
  [{ headers: { 'a b': 'a' } }, /no header's name/],
  [{ encoding: 'form' }, /the method is GET/],
  [{ ...POST, encoding: 'form', body: 'a=1' }, /named fields/],
  [{ ...POST, pages: { items: 'body', next: 'link' } }, /only a GET/],
  [{ pages: { items: 'record.id', next: 'link' } }, /"record" is unknown/],
  [{ pages: { items: 'body', next: 'headers.Next' } }, /lower case/],
])('check refuses %j', (step, message) => {
  const workflow = { name: 'Call', collection: '', steps: [{ ...CALL, method: 'GET', ...step }, DONE] };

  expect(
    checkWorkflow(workflow, { ...sampleContext, httpConnectors: ['crm'], connectors: [] }),
  ).toMatchObject([{ message: expect.stringMatching(message) }]);
});

test.each([{}, { type: 'http', headers: { Authorization: 'a' } }])('`auth` is refused beside %j', (more) => {
  const crm = { url: 'https://example.com', auth: { type: 'basic', user: 'a' }, ...more };

  expect(settingsSchema.safeParse({ database: 'a', connectors: { crm } }).error.issues).toMatchObject([
    { path: ['connectors', 'crm', 'auth'] },
  ]);
});
