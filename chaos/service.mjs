import { once } from 'node:events';
import { createServer } from 'node:http';

const MAX_DELAY_MS = 100;

/** The outside service of the `http` steps. It notes a call at once and answers late, so that kills fall between. */
export async function startService(random) {
  const keysByPath = new Map();
  const server = createServer((request, response) => {
    keysByPath.set(request.url, [...(keysByPath.get(request.url) ?? []), request.headers['idempotency-key']]);
    request.resume();
    setTimeout(
      () => response.writeHead(200, { 'content-type': 'application/json' }).end('{}'),
      random.below(MAX_DELAY_MS),
    );
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** The idempotency key of each call that a step made for a job. */
    keysOf: (job, step) => keysByPath.get(`/${job}/${step}`) ?? [],
  };
}
