const WELL_KNOWN =
  /^\/\.well-known\/(?:oauth-protected-resource|oauth-authorization-server|openid-configuration)/;

function after(prefix: string, url: string): string | undefined {
  const rest = url.slice(prefix.length);

  return url.startsWith(prefix) && /^(?:[/?]|$)/.test(rest) ? rest : undefined;
}

/**
 * The URL as the routes know it, or nothing if it lies outside the base path. Metadata is asked for with the base
 * path after the well-known name (RFC 8414, 3.1).
 */
export function withoutBasePath(basePath: string, url: string): string | undefined {
  const inside = after(basePath, url);
  if (inside !== undefined) return inside.startsWith('/') ? inside : `/${inside}`;

  const name = WELL_KNOWN.exec(url)?.[0];
  const rest = name && after(name + basePath, url);

  return rest === undefined ? undefined : name + rest;
}
