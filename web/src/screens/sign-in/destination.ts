import { BASE_URL } from '../../server/api.ts';

const KEY = 'countersign-after-sign-in';

/** `next` may be given with or without the base path. Anything that leaves this origin leads to the inbox. */
export function destinationOf(next: string | undefined): URL {
  const asked = next?.startsWith('/') ? URL.parse(next, BASE_URL) : null;
  if (asked?.origin !== BASE_URL.origin) return BASE_URL;

  if (!asked.pathname.startsWith(BASE_URL.pathname))
    asked.pathname = BASE_URL.pathname + asked.pathname.slice(1);

  return asked;
}

/** The tab keeps `next` while it is at the identity provider. */
export function keepNext(next: string | undefined): void {
  sessionStorage.setItem(KEY, next ?? '');
}

export function keptNext(): string | undefined {
  return sessionStorage.getItem(KEY) || undefined;
}
