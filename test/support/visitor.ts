import { TOTP } from 'otpauth';
import { httpClient } from './clients.ts';

export const PASSWORD = 'a sample password';
export const OWN_PAGE = { 'x-countersign-request': '1' };

/** Keeps the server's cookies, as a browser does. */
export function browserAt(url: string) {
  const http = httpClient(() => url);
  const cookies = new Map();
  const cookie = () => [...cookies.values()].join('; ');

  async function send(method: string, path: string, body?: unknown, headers: object = OWN_PAGE) {
    const response = await http.send(method, path, body, { cookie: cookie(), ...headers });
    for (const line of response.headers.getSetCookie()) cookies.set(line.split('=')[0], line.split(';')[0]);

    return response;
  }

  return {
    send,
    cookie,
    me: () => send('GET', '/api/me'),
    signIn: (email: string, password = PASSWORD, proof = {}) =>
      send('POST', '/api/session', { email, password, ...proof }),
    redeem: (link: string, rest = {}) =>
      send('POST', '/api/links/redeem', { secret: link.split('#')[1], ...rest }),
  };
}

/** What an authenticator app shows, once the server's clock has moved on to a period that has not been used. */
export function nextCode(server, secret: string): string {
  server.advanceClock(30_000);

  return new TOTP({ secret }).generate({ timestamp: server.core.now() });
}
