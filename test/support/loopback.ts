import { createServer, type RequestListener } from 'node:http';
import { onTestFinished } from 'vitest';

/** A stand-in for an outside service, on a free loopback port until the test ends. */
export async function listenOnLoopback(listener: RequestListener) {
  const server = createServer(listener);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));

  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  onTestFinished(close);

  return { url: `http://127.0.0.1:${server.address().port}`, close };
}

/** A promise and the function that resolves it. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });

  return { open, opened };
}
