import { BY_LINK, DEFAULT_PAGES, type Pages } from '../../definition/kinds/http.ts';
import { type Message, valueIn } from '../../definition/message.ts';
import { isValues, type Value } from '../../definition/value.ts';
import type { Outcome } from '../outcome.ts';
import { FinalRefusal } from '../outcome.ts';
import { isWithin, parametersOf } from './http-url.ts';

const MAX_ITEMS_BYTES = 4 * 1024 * 1024;
const LINK = /<([^<>]*)>((?:"[^"]*"|[^"<])*)/g;
const RELATIONS = /;\s*rel\s*=\s*(?:"([^"]*)"|([^\s;,]+))/i;
const ADDRESS = /^(https?:)?\/|\?/i;

/** What came of a request, and the address that answered it. */
export interface Reply {
  outcome: Outcome;
  url: URL;
}

function unreadable(why: string): FinalRefusal {
  return new FinalRefusal('unprocessable', why);
}

/** RFC 8288 §3. */
function nextLinkIn(header = ''): string | null {
  for (const [, target = '', parameters = ''] of header.matchAll(LINK)) {
    const [, quoted, bare] = RELATIONS.exec(parameters) ?? [];
    if ((quoted ?? bare ?? '').toLowerCase().split(/\s+/).includes('next')) return target;
  }

  return null;
}

/** `next` gives an address, or the query parameters that differ from this page's. */
function nextAddress(page: Message, next: string, current: URL): URL | undefined {
  const given = next === BY_LINK ? nextLinkIn(page.headers.link) : valueIn(page, next);
  if (given === null || given === '' || given === false) return undefined;

  if (isValues(given)) {
    const url = new URL(current);
    const parameters = parametersOf(given).filter(([, value]) => value !== '');
    for (const name of Object.keys(given)) url.searchParams.delete(name);
    for (const [name, value] of parameters) url.searchParams.append(name, value);

    return parameters.length > 0 ? url : undefined;
  }

  const isAddress = typeof given === 'string' && (next === BY_LINK || ADDRESS.test(given));
  const url = isAddress ? URL.parse(given, current.href) : null;
  if (url) return url;

  throw unreadable(
    '"pages.next" gave no address. For a cursor, name its parameter: {"cursor": body.next_cursor}.',
  );
}

/** The connector's own query parameters go with every page. */
function confinedTo(base: URL, url: URL): URL {
  if (!isWithin(base, url) || url.username || url.password)
    throw unreadable("The next page is outside the connector's URL, and was not asked for.");

  for (const [name, value] of base.searchParams)
    if (!url.searchParams.has(name)) url.searchParams.set(name, value);

  return url;
}

/** The last page's result, with the `items` of all. Throws where the pages cannot be followed to their end. */
export async function readPages(
  { items: listed, next, max = DEFAULT_PAGES }: Pages,
  base: URL,
  first: URL,
  get: (url: URL) => Promise<Reply>,
): Promise<Outcome> {
  let items: Value[] = [];
  let size = 0;

  for (let count = 1, address = first; count <= max; count++) {
    const { outcome, url } = await get(address);
    if (outcome.kind !== 'done' || !outcome.result) return outcome;

    const page = outcome.result.values as Message;
    const found = page.body === null ? [] : valueIn(page, listed);
    if (!Array.isArray(found)) throw unreadable(`"pages.items" gave no list on page ${count}.`);

    items = items.concat(found);
    size += Buffer.byteLength(JSON.stringify(found));
    if (size > MAX_ITEMS_BYTES)
      throw unreadable(
        `The pages hold more than ${MAX_ITEMS_BYTES / 1024 / 1024} MiB of items. Ask for fewer.`,
      );

    const following = nextAddress(page, next, url);
    if (!following) return { kind: 'done', result: { values: { ...page, items } } };
    address = confinedTo(base, following);
  }

  throw unreadable(
    `There are more pages than the ${max} that "pages.max" allows. Raise it, or ask for fewer items.`,
  );
}
