import type { Parts } from '../../core.ts';

export const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

export const ENDPOINTS = {
  authorization: '/oauth/authorize',
  token: '/oauth/token',
  registration: '/oauth/register',
  revocation: '/oauth/revoke',
  jwks: '/oauth/jwks',
};

export const RESOURCE_METADATA_PATH = '/.well-known/oauth-protected-resource/mcp';

/** Empty, or a path with no trailing slash. */
export function basePathOf(url: string): string {
  return new URL(url).pathname.replace(/\/+$/, '');
}

export function resourceOf(core: Parts<'url'>): string {
  return `${core.url()}/mcp`;
}

function isSameServer(own: URL, other: URL): boolean {
  const areLoopback = [own, other].every(({ hostname }) => LOOPBACK_NAMES.includes(hostname));

  return (
    own.origin === other.origin || (areLoopback && own.protocol === other.protocol && own.port === other.port)
  );
}

/** A client insists on the very address it was given, and this machine goes by several names. */
export function urlAsAsked(core: Parts<'url'>, host: string): string {
  const own = new URL(core.url());
  const asked = URL.parse(`${own.protocol}//${host}`);

  return asked && isSameServer(own, asked) ? asked.origin + basePathOf(own.href) : core.url();
}

/** Clients spell the resource with or without `/mcp` and a trailing slash, or give the bare origin. */
export function isOwnResource(core: Parts<'url'>, indicator: string): boolean {
  const given = URL.parse(indicator);
  if (!given || !isSameServer(new URL(core.url()), given)) return false;

  const basePath = basePathOf(core.url());

  return ['', basePath, `${basePath}/mcp`].includes(basePathOf(given.href));
}
