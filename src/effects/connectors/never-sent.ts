import { subscribe } from 'node:diagnostics_channel';

/** Node's HTTP client raises these for a request that it will not send, such as one with an invalid header. */
const UNSENDABLE = /^UND_ERR_(INVALID_ARG|NOT_SUPPORTED)$/;
/** Under TLS 1.3, a server refuses the client after the client has finished its half of the handshake. */
const HANDSHAKE_ALERT = /^ERR_SSL_.*ALERT_.*(CERTIFICATE|UNKNOWN_CA|HANDSHAKE_FAILURE)/;
/** `fetch` gives no code for a port that it never connects to. */
const BLOCKED_PORT = 'bad port';

/** What went wrong in resolving a name, connecting or shaking hands, as Node's HTTP client reports it. */
const connectionFailures = new WeakSet<object>();

subscribe('undici:client:connectError', (message) => {
  const { error } = message as { error: unknown };
  if (error instanceof Object) connectionFailures.add(error);
});

/** Whether an error of `fetch` proves that the request reached no application. */
export function wasNeverSent(error: unknown): boolean {
  const cause = error instanceof Error ? error.cause : undefined;
  if (!(cause instanceof Object)) return false;

  const { code = '', message } = cause as NodeJS.ErrnoException;

  return (
    connectionFailures.has(cause) ||
    UNSENDABLE.test(code) ||
    HANDSHAKE_ALERT.test(code) ||
    message === BLOCKED_PORT ||
    // A proxy's refusal of a tunnel is wrapped once more.
    wasNeverSent(cause)
  );
}
