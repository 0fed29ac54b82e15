import type { Values } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';

function folderOf({ pathname }: URL): string {
  return pathname.replace(/\/*$/, '/');
}

export function isWithin(base: URL, url: URL): boolean {
  return url.origin === base.origin && `${url.pathname}/`.startsWith(folderOf(base));
}

/** A list repeats its parameter, and null leaves it out. */
export function parametersOf(query: Values): [string, string][] {
  return Object.entries(query).flatMap(([name, value]) =>
    [value]
      .flat()
      .filter((item) => item !== null)
      .map((item): [string, string] => [
        name,
        typeof item === 'object' ? JSON.stringify(item) : String(item),
      ]),
  );
}

/** The path goes below the connector's URL, whose own query parameters are kept. */
export function addressOf(base: URL, { path, query = {} }: Values): URL {
  const below = path === undefined ? base.pathname : folderOf(base) + String(path).replace(/^\//, '');
  const url = URL.parse(base.origin + below);
  if (!url || !isWithin(base, url))
    throw new CountersignError('unprocessable', "The path leads outside the connector's URL.");

  for (const [name, value] of [...base.searchParams, ...parametersOf(query as Values)])
    url.searchParams.append(name, value);

  return url;
}
