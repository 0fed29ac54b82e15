import { expect, test } from 'vitest';
import { startServer } from '../support/server.ts';
import { startService } from '../support/service.ts';
import { flow } from '../support/shop.ts';

const text = JSON.stringify({ reasoning: 'Fine.', sure: true, decision: 'Yes' });
const REPLIES = {
  'openai-compatible': {
    choices: [{ index: 0, finish_reason: 'stop', message: { role: 'assistant', content: text } }],
  },
  anthropic: {
    type: 'message',
    content: [{ type: 'text', text }],
    stop_reason: 'end_turn',
    usage: { input_tokens: 1, output_tokens: 1 },
  },
};
const choose = flow([
  { id: 'pick', type: 'condition', ai: true, options: [{ answer: 'Yes' }, { answer: 'No' }] },
]);

async function start(provider, model, reply, path = '', more = {}) {
  const { url, requests } = await startService((...given) => reply(...given) ?? { body: REPLIES[provider] });
  const ai = { provider, model, baseUrl: url + path, apiKey: 'test-key', ...more };

  return { requests, server: await startServer({ workflows: { choose }, settings: { ai } }) };
}

test.each([
  ['gpt-5-mini', [false, false]],
  ['our-deployment', [true, false, false]],
])('%s, which refuses max_tokens, is sent max_completion_tokens', async (model, sentMaxTokens) => {
  const error = {
    message: "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
    param: 'max_tokens',
  };
  const refuse = ({ body }) => (body.max_tokens ? { status: 400, body: { error } } : undefined);
  const { server, requests } = await start('openai-compatible', model, refuse, '/v1?api-version=1');

  for (const id of [1, 2]) expect((await server.run('choose', id)).runState).toBe('finished');
  expect(requests.map(({ body }) => 'max_tokens' in body)).toEqual(sentMaxTokens);
  expect(requests.at(-1)).toMatchObject({
    path: '/v1/chat/completions?api-version=1',
    body: { max_completion_tokens: 16_000 },
  });
});

test.each(Object.keys(REPLIES))(
  'a failure of a %s provider is tried again if it may pass, and its status is told',
  async (provider) => {
    let failures = [];
    const { server, requests } = await start(provider, 'claude-sonnet-4-5', () => failures.shift());
    const after = (status, seconds) => ({ status, headers: { 'retry-after': seconds } });

    for (const [given, asked, status] of [
      [[after(429, '0'), after(529, '0')], 3, undefined],
      [[{ status: 401 }], 1, 401],
      [[after(429, '3600')], 1, 429],
      [[after(529, '0'), after(529, '0'), after(529, '0')], 3, 529],
    ]) {
      failures = given;
      requests.length = 0;
      server.logs.length = 0;
      const run = await server.run('choose', 1);

      expect([requests.length, run.summary.status]).toEqual([asked, status ? 'waiting' : 'finished']);
      expect(server.logs.find(({ step }) => step === 'pick')?.status).toBe(status);
      expect(JSON.stringify(server.logs)).not.toContain('Ana');
      await server.admin.post(`/api/runs/${run.id}/abort`);
    }
  },
);

test.each([
  ['anthropic', undefined, 16_000],
  ['openai-compatible', undefined, 16_000],
  ['openai-compatible', 30_000, 30_000],
])('a %s model has room to think, with the setting at %s', async (provider, maxOutputTokens, sent) => {
  const message = { role: 'assistant', content: `<think>Let me see.</think>\n${text}` };
  const thinking = { body: { choices: [{ index: 0, finish_reason: 'stop', message }] } };
  const reply = () => (provider === 'anthropic' ? undefined : thinking);
  const { server, requests } = await start(provider, 'claude-sonnet-4-5', reply, '', { maxOutputTokens });

  expect((await server.run('choose', 1)).runState).toBe('finished');
  expect(requests[0].body.max_tokens).toBe(sent);
});

test.each(['max_tokens is too large: 16000', 'Invalid max_tokens value, the valid range is [1, 8192]'])(
  'a model that answers "%s" is asked for less from then on',
  async (message) => {
    const refuse = ({ body }) =>
      body.max_tokens > 4096 ? { status: 400, body: { error: { message } } } : undefined;
    const { server, requests } = await start('openai-compatible', 'small', refuse);

    for (const id of [1, 2]) expect((await server.run('choose', id)).runState).toBe('finished');
    expect(requests.map(({ body }) => body.max_tokens)).toEqual([16_000, 2000, 2000]);
  },
);
