import type { FetchLike } from '@modelcontextprotocol/client';
import { retryAfterMs } from '../retry-after.ts';
import { quoteLongNumbers, unquoteExactNumbers } from './exact-json.ts';
import { wasNeverSent } from './never-sent.ts';

/** No JSON string spans lines, so a body of JSON and a stream of events can both be read line by line. */
function keepingLongNumbers(response: Response): Response {
  const isStream = /event-stream/i.test(response.headers.get('content-type') ?? '');
  const mend = (line: string): string =>
    isStream && !line.startsWith('data:') ? line : quoteLongNumbers(line);
  let unfinished = '';

  const lines = new TransformStream<string, string>({
    transform(chunk, output) {
      const end = Math.max(chunk.lastIndexOf('\n'), chunk.lastIndexOf('\r')) + 1;
      if (end > 0) output.enqueue((unfinished + chunk.slice(0, end)).replace(/[^\r\n]+/g, mend));
      unfinished = end > 0 ? chunk.slice(end) : unfinished + chunk;
    },
    flush: (output) => output.enqueue(mend(unfinished)),
  });
  const body = response.body?.pipeThrough(new TextDecoderStream()).pipeThrough(lines);

  return new Response(body?.pipeThrough(new TextEncoderStream()), response);
}

/** One connection's HTTP, for what the SDK neither does nor tells. */
export class Wire {
  /** Of the latest answer to a message. */
  retryAfterMs: number | undefined;
  /** Whether the latest call of a tool may have reached the connector, and the status with which it answered. */
  call: { isSent: boolean; status?: number } = { isSent: false };
  readonly #origin: string;
  readonly #headers: Record<string, string>;
  #isCalling = false;

  constructor(url: string, headers: Record<string, string>) {
    this.#origin = new URL(url).origin;
    this.#headers = headers;
  }

  readonly fetch: FetchLike = async (url, init = {}) => {
    // The SDK reaches the authorization server this way too, which must not get the connector's own headers.
    if (new URL(url).origin !== this.#origin) return fetch(url, init);

    const headers = new Headers(this.#headers);
    for (const [name, value] of new Headers(init.headers)) headers.set(name, value);

    const message = typeof init.body === 'string' ? unquoteExactNumbers(init.body) : undefined;
    if (message) this.#isCalling = message.includes('"method":"tools/call"');

    // A call's answer may also arrive on a stream that resumes its own.
    const isCall = this.#isCalling && (message !== undefined || headers.has('last-event-id'));
    const sending = fetch(url, { ...init, headers, body: message ?? init.body });
    const response = await (isCall && message ? this.#follow(sending) : sending);
    if (message) this.retryAfterMs = retryAfterMs(response, Date.now());

    return isCall && response.status === 200 ? keepingLongNumbers(response) : response;
  };

  async #follow(sending: Promise<Response>): Promise<Response> {
    this.call = { isSent: true };

    try {
      const response = await sending;
      this.call.status = response.status;

      return response;
    } catch (error) {
      this.call.isSent = !wasNeverSent(error);
      throw error;
    }
  }
}
