import type { ServerContext } from '@modelcontextprotocol/server';

const EVERY_SECONDS = 2;

/** Keeps a client from timing a waiting call out. Returns the function that stops it. */
export function reportProgress({ mcpReq }: ServerContext, total: number): () => void {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined || !(total > 0)) return () => {};

  let progress = 0;
  const report = (): void => {
    const params = {
      progressToken,
      progress,
      total,
      message: 'Waiting for the run to end or to need someone',
    };
    progress += EVERY_SECONDS;
    // A client that has gone cannot be told, and the call learns of that through its signal.
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
  };
  const timer = setInterval(report, EVERY_SECONDS * 1000);
  report();

  return () => clearInterval(timer);
}
