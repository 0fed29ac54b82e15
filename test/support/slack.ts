import { randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { WebSocketServer } from 'ws';
import { listenOnLoopback } from './loopback.ts';

const TOKENS = { botToken: 'xoxb-sample', appToken: 'xapp-sample' };
const THREE_SECONDS = 3000;
export const PATIENTLY = { timeout: 15_000 };

export function partsOf(value): object[] {
  return typeof value === 'object' && value !== null ? [value, ...Object.values(value).flatMap(partsOf)] : [];
}

/** All that a person reads in a message or a dialog. */
export const wordsOf = ({ blocks }) =>
  partsOf(blocks)
    .flatMap((part) => (typeof part.text === 'string' ? part.text : []))
    .join('\n');

/** The limits in Block Kit's reference. */
function breaksLimits({ blocks, private_metadata = '', submit }, maxBlocks) {
  const isBroken = (part) =>
    (part.type === 'plain_text' && (part.text === '' || part.text.length > 3000)) ||
    part.options?.length > (part.type === 'radio_buttons' ? 10 : 100) ||
    part.options?.length === 0 ||
    part.options?.some((option) => option.text.text.length > 75 || option.value.length > 150) ||
    (part.type === 'input' && !submit);

  return blocks.length > maxBlocks || private_metadata.length > 3000 || partsOf(blocks).some(isBroken);
}

/** Slack as its docs describe it, on loopback: the Web API, Socket Mode, dialogs and rate limits. */
export async function startSlack() {
  const sockets = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  const [messages, calls, updatedViews] = [[], [], []];
  const [triggers, acknowledgements, refusals] = [new Map(), new Map(), new Map()];
  await new Promise((resolve) => sockets.once('listening', resolve));
  onTestFinished(() => {
    for (const socket of sockets.clients) socket.terminate();
    sockets.close();
  });

  sockets.on('connection', (socket) => {
    socket.on('message', (data) => {
      const { envelope_id, payload } = JSON.parse(data);
      acknowledgements.get(envelope_id)(payload);
    });
    socket.send(JSON.stringify({ type: 'hello', num_connections: sockets.clients.size }));
  });

  const methods = {
    'apps.connections.open': () => ({ url: `ws://127.0.0.1:${sockets.address().port}/link` }),
    'chat.postMessage'(message) {
      const posted = { channel: `C${message.channel.slice(1)}`, ts: `1700000000.${messages.length}` };
      messages.push({ ...message, ...posted, channelName: message.channel.slice(1) });

      return posted;
    },
    'chat.update'(update) {
      const message = messages.find(({ channel, ts }) => channel === update.channel && ts === update.ts);

      return message ? Object.assign(message, update) : { ok: false, error: 'message_not_found' };
    },
    'views.open': ({ trigger_id, view }) => triggers.get(trigger_id)(view),
    'views.update': ({ view }) => void updatedViews.push(view),
  };

  function answer(method, token, input) {
    if (token !== `Bearer ${method.startsWith('apps.') ? TOKENS.appToken : TOKENS.botToken}`)
      return { ok: false, error: 'invalid_auth' };
    if ((input.blocks && breaksLimits(input, 50)) || (input.view && breaksLimits(input.view, 100)))
      return { ok: false, error: 'invalid_blocks' };

    return { ok: true, ...methods[method](input) };
  }

  const { url } = await listenOnLoopback(async (request, response) => {
    const method = request.url.slice('/api/'.length);
    const input = Object.fromEntries(new URLSearchParams(await text(request)));
    for (const key of ['blocks', 'view']) if (input[key]) input[key] = JSON.parse(input[key]);
    calls.push(method);

    const refusal = refusals.get(method);
    if (refusals.delete(method)) return response.writeHead(...refusal).end();

    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify(answer(method, request.headers.authorization, input)));
  });

  const connected = () => expect.poll(() => sockets.clients.size, PATIENTLY).toBe(1);

  async function interact(name, payload) {
    await connected();
    const envelope_id = randomUUID();
    const user = { id: `U${name}`, username: name, team_id: 'T1' };

    return new Promise((resolve, reject) => {
      acknowledgements.set(envelope_id, resolve);
      setTimeout(reject, THREE_SECONDS, new Error('It was not acknowledged in time')).unref();
      for (const socket of sockets.clients)
        socket.send(JSON.stringify({ type: 'interactive', envelope_id, payload: { ...payload, user } }));
    });
  }

  /** `entries` are by label, and name an option by its text. */
  function stateOf({ blocks }, entries) {
    const stateOfInput = ({ label, element }) => {
      const entry = entries[label.text];
      if (!element.options) return { value: (entry ?? element.initial_value) || null };

      const chosen = element.options.find((option) => option.text.text === entry);
      if (entry && !chosen) throw new Error(`There is no option "${entry}"`);

      return { selected_option: chosen ?? element.initial_option ?? null };
    };
    const inputs = blocks.filter(({ type }) => type === 'input');

    return Object.fromEntries(inputs.map((each) => [each.block_id, { [randomUUID()]: stateOfInput(each) }]));
  }

  return {
    settings: { ...TOKENS, apiUrl: `${url}/api/` },
    messages,
    calls,
    updatedViews,
    connected,
    /** The next call of the method gets this status. */
    refuseOnce: (method, status, headers = {}) => refusals.set(method, [status, headers]),
    /** As Slack does every few hours. */
    async refresh() {
      const [socket] = sockets.clients;
      socket.send(JSON.stringify({ type: 'disconnect', reason: 'refresh_requested' }));
      await new Promise((resolve) => socket.once('close', resolve));
    },
    /** Presses an Answer button of the message, and returns the dialog that opens. */
    async click(name, message, at = 0) {
      const trigger_id = randomUUID();
      const opened = new Promise((resolve) => triggers.set(trigger_id, resolve));
      const button = partsOf(message.blocks).filter(({ type, value }) => type === 'button' && value)[at];
      const channel = { id: message.channel, name: message.channelName };
      await interact(name, { type: 'block_actions', trigger_id, channel, actions: [button] });

      return opened;
    },
    /** Returns the next dialog, or the `errors` under the fields of this one. */
    async submit(name, dialog, entries) {
      const view = { ...dialog, id: 'V1', state: { values: stateOf(dialog, entries) } };
      const response = await interact(name, { type: 'view_submission', view });
      if (response.view) expect(breaksLimits(response.view, 100)).toBe(false);

      return response.view ?? response;
    },
  };
}
