import { json } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { listenOnLoopback } from '../support/loopback.ts';
import { startServer } from '../support/server.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';

/** A reply with this text, in each provider's wire format. */
const WIRE = {
  'openai-compatible': (text) => ({
    choices: [{ index: 0, finish_reason: 'stop', message: { role: 'assistant', content: text } }],
  }),
  anthropic: (text) => ({
    type: 'message',
    role: 'assistant',
    content: [{ type: 'text', text }],
    stop_reason: 'end_turn',
    usage: { input_tokens: 1, output_tokens: 1 },
  }),
};
const sure = (decision) => JSON.stringify({ reasoning: 'Because of the data.', sure: true, decision });

const workflows = {
  choose: flow([
    {
      id: 'pick',
      type: 'condition',
      ai: true,
      prompt: 'Is ${{ record.name }} fine?',
      options: [{ answer: 'Yes' }, { answer: 'No', next: 'end' }],
    },
    VISIT,
  ]),
  propose: flow([
    {
      id: 'edit',
      type: 'update-data',
      mode: 'auto',
      ai: true,
      set: { status: 'seen' },
      fields: ['note', 'risk'],
    },
  ]),
  related: flow([
    { id: 'order', type: 'load-related-record', relation: 'orders', ai: true },
    { id: 'end', type: 'end', output: '${{ steps.order.id }}' },
  ]),
  draft: flow([{ ...ASK, mode: 'confirm', ai: true, form: { text: { required: true } } }]),
};

describe.each(Object.keys(WIRE))('with a %s model', (provider) => {
  async function start() {
    const requests = [];
    let reply;
    const model = await listenOnLoopback(async (request, response) => {
      requests.push(await json(request));
      if (reply === 'hang') return;

      response
        .writeHead(reply === 'error' ? 500 : 200, { 'content-type': 'application/json' })
        .end(JSON.stringify(WIRE[provider](reply)));
    });
    const ai = { provider, model: 'claude-sonnet-4-5', baseUrl: model.url, apiKey: 'test-key' };
    const server = await startServer({ workflows, settings: { ai, limits: { callSeconds: 2 } } });

    async function runWith(text, name, recordId = 1) {
      reply = text;
      const { id } = await server.run(name, recordId);

      return (await server.admin.get(`/api/runs/${id}/detail`)).body;
    }

    return { server, requests, runWith };
  }

  test('it chooses, proposes, picks and drafts, with record text passed as data', async () => {
    const { server, requests, runWith } = await start();

    const chosen = await runWith(sure('Yes'), 'choose');
    expect(chosen.steps[0]).toMatchObject({
      context: { selectedOption: 'Yes' },
      reasoning: 'Because of the data.',
    });

    const { messages, system } = requests[0];
    const instructions = JSON.stringify(system ?? messages[0]);
    expect(instructions).toContain('Is ${{ record.name }} fine?');
    expect(instructions).not.toContain('Ana');
    expect(JSON.stringify(messages.at(-1))).toContain('Ana Sample');
    expect(JSON.stringify(requests[0])).not.toContain('hash-of');

    await runWith(sure({ note: 'Looks fine', risk: null }), 'propose');
    expect(server.customer(1)).toMatchObject({ visits: 1, status: 'seen', note: 'Looks fine', risk: 90 });
    expect((await runWith(sure('2'), 'related')).summary.output).toBe(2);
    expect((await runWith(sure({ text: 'Dear Ana' }), 'draft')).task.suggested).toEqual({
      values: { text: 'Dear Ana' },
    });

    const asked = requests.length;
    expect(
      (await server.admin.post(`/api/workflows/${await server.idOf('choose')}/preview`, { recordId: 1 })).body
        .stopsAt.reason,
    ).toBe('outside-call');
    expect(requests).toHaveLength(asked);
  });

  test('anything but a sure and valid reply goes to a person, and writes nothing', async () => {
    const { server, runWith } = await start();
    const before = server.customer(1);

    for (const [text, name] of [
      [sure('Maybe'), 'choose'],
      [sure('3'), 'related'],
      [sure({ note: 'x', risk: null, name: 'Mallory' }), 'propose'],
      [sure({ note: 'x', risk: 1.5e300 }), 'propose'],
      [JSON.stringify({ reasoning: 'Hard to say.', sure: false, decision: 'Yes' }), 'choose'],
      ['Yes, I think so', 'choose'],
      ['error', 'propose'],
      ['hang', 'propose'],
    ]) {
      const run = await runWith(text, name);
      expect([text, run.summary.status, run.steps.length]).toEqual([text, 'waiting', 1]);
      await server.admin.post(`/api/runs/${run.id}/abort`);
    }
    expect(server.customer(1)).toEqual(before);
  });
});

test('with no model, the step goes to a person', async () => {
  const server = await startServer({ workflows, runtime: false });
  await server.admin.post(`/api/workflows/${await server.idOf('choose')}/runs`, { recordId: 1 });
  await server.restart({ runtime: true });

  expect((await server.settled(1)).summary.question.options).toEqual(['Yes', 'No']);
  expect((await server.run('draft', 1)).summary.status).toBe('waiting');
});
