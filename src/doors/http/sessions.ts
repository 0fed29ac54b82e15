import { parse, serialize } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { SESSION_SECONDS } from '../../access/sessions.ts';
import { ATTEMPT_SECONDS } from '../../access/single-sign-on.ts';
import type { Parts } from '../../core.ts';
import { CountersignError } from '../../errors.ts';
import type { Browser } from '../../operations/handler.ts';
import { WEB_APP_HEADER } from '../client/call.ts';
import { urlAsAsked } from '../oauth/addresses.ts';
import { assertOwnOrigin } from './hosts.ts';

const COOKIE = 'countersign_session';
/** Followed by the attempt's state, so that two tabs can sign in at once. */
const ATTEMPT_COOKIE = 'countersign_attempt_';

export function sessionSecretOf(request: FastifyRequest): string | undefined {
  return parse(request.headers.cookie ?? '')[COOKIE];
}

/**
 * Another site's page can post a form here with the cookie, and any body is read as JSON. It cannot add a header of
 * its own choosing: that takes a CORS preflight, which is never granted with credentials.
 */
export function assertNotForged(core: Parts<'url'>, request: FastifyRequest): void {
  if (request.method === 'GET' || request.method === 'HEAD') return;

  assertOwnOrigin(core, request);
  if (request.headers[WEB_APP_HEADER] === undefined) {
    throw new CountersignError(
      'forbidden',
      `A change made with a session needs the header ${WEB_APP_HEADER}.`,
    );
  }
}

/** None for a request that carries a token. */
export function browserOf(
  core: Parts<'url'>,
  request: FastifyRequest,
  reply: FastifyReply,
): Browser | undefined {
  if (request.headers.authorization !== undefined) return undefined;

  function setCookie(name: string, value: string, maxAge: number): void {
    const { protocol, pathname: path } = new URL(core.url());
    const secure = protocol === 'https:';

    reply.header(
      'set-cookie',
      serialize(name, value, { maxAge, path, secure, httpOnly: true, sameSite: 'lax' }),
    );
  }

  return {
    address: request.ip,
    assertNotForged: () => assertNotForged(core, request),
    keepSession: (secret) => setCookie(COOKIE, secret, SESSION_SECONDS),
    forgetSession: () => setCookie(COOKIE, '', 0),
    siteUrl: () => urlAsAsked(core, request.host),
    keepAttempt: (state, sealed) => setCookie(ATTEMPT_COOKIE + state, sealed, ATTEMPT_SECONDS),
    takeAttempt(state) {
      const name = ATTEMPT_COOKIE + state;
      const sealed = /^[\w-]+$/.test(state) ? parse(request.headers.cookie ?? '')[name] : undefined;
      if (sealed !== undefined) setCookie(name, '', 0);

      return sealed;
    },
  };
}
