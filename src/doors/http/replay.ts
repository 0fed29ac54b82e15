import { type IncomingHttpHeaders, IncomingMessage } from 'node:http';

/** A copy of a request whose body has been read already, which can be read again. */
export function replay(
  original: IncomingMessage,
  body: Buffer,
  headers: IncomingHttpHeaders = original.headers,
): IncomingMessage {
  const { method, url, httpVersion, httpVersionMajor, httpVersionMinor } = original;
  const { 'transfer-encoding': _framing, 'content-encoding': _compression, ...kept } = headers;
  const copy = new IncomingMessage(original.socket);

  Object.assign(copy, { method, url, httpVersion, httpVersionMajor, httpVersionMinor, complete: true });
  copy.headers = { ...kept, 'content-length': String(body.length) };
  copy.push(body);
  copy.push(null);

  return copy;
}
