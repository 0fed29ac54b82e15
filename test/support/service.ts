import { text } from 'node:stream/consumers';
import { listenOnLoopback } from './loopback.ts';

/**
 * An outside JSON service that notes its requests. `reply` gets each with its number, from 0, and gives
 * `{ status, headers, body }`, with `bytes` for a body that is not JSON, or 'hang-up' to drop the connection unanswered.
 */
export async function startService(reply = () => ({})) {
  const requests = [];
  const { url, close } = await listenOnLoopback(async (request, response) => {
    const sent = await text(request);
    const { method, url: path, headers } = request;
    const noted = {
      method,
      path,
      headers,
      sent,
      body: /json/.test(headers['content-type']) && sent ? JSON.parse(sent) : undefined,
    };
    const answer = await reply(noted, requests.push(noted) - 1);
    if (answer === 'hang-up') return response.destroy();

    response.writeHead(answer.status ?? 200, { 'content-type': 'application/json', ...answer.headers });
    response.end(answer.bytes ?? JSON.stringify(answer.body ?? {}));
  });

  return { url, close, requests };
}
