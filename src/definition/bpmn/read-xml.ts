import { CountersignError } from '../../errors.ts';
import { type Element, moddle, oneLine, refusal } from './model.ts';

export const MAX_BPMN_SIZE = 5_000_000;
export const MAX_BPMN_DEPTH = 50;

const MAX_DETAIL_LENGTH = 200;
const DECLARATION = /^\s*<\?xml\s[^>]*>/;
const MARKUP =
  /<!--.*?(?:-->|$)|<!\[CDATA\[.*?(?:\]\]>|$)|<[^<>"']*(?:(?:"[^"]*"|'[^']*')[^<>"']*){0,200}>?/gs;

/** XML 1.0, appendix F: a byte order mark decides, and otherwise the declaration. */
function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';

  const declaration = DECLARATION.exec(String.fromCharCode(...bytes.subarray(0, 200)))?.[0] ?? '';

  return /encoding\s*=\s*["']([\w.:-]+)/.exec(declaration)?.[1] ?? 'utf-8';
}

function decode(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);

  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new CountersignError('invalid_input', `The file cannot be read as ${encoding}. Save it as UTF-8.`, {
      cause,
    });
  }
}

function assertShallow(xml: string): void {
  let depth = 0;

  for (const [tag] of xml.matchAll(MARKUP)) {
    if (tag.startsWith('<!DOCTYPE'))
      throw new CountersignError('invalid_input', 'A BPMN file has no DOCTYPE.');

    if (tag.startsWith('</')) depth = Math.max(depth - 1, 0);
    else if (!/^<[!?]/.test(tag) && !tag.endsWith('/>')) depth += 1;

    if (depth > MAX_BPMN_DEPTH) {
      throw new CountersignError('too_large', `The file is nested more than ${MAX_BPMN_DEPTH} levels deep.`);
    }
  }
}

/** The library cuts a character reference to 16 bits, which would garble an emoji. */
function withWideCharacters(xml: string): string {
  return xml.replace(/&#(x[\da-f]{5,6}|\d{5,7});/gi, (reference, digits: string) => {
    const code = Number(`0${digits}`);

    return code > 0xffff && code <= 0x10ffff ? String.fromCodePoint(code) : reference;
  });
}

function unreadable(messages: string[]): CountersignError {
  const details = messages.map((message) => {
    const line = oneLine(message);
    const half = MAX_DETAIL_LENGTH / 2;

    return line.length > MAX_DETAIL_LENGTH ? `${line.slice(0, half)} … ${line.slice(-half)}` : line;
  });

  return refusal('The file is not valid BPMN 2.0:', details);
}

export async function readDefinitions(source: string | Uint8Array): Promise<Element> {
  if (source.length > MAX_BPMN_SIZE) {
    throw new CountersignError('too_large', `The file is larger than ${MAX_BPMN_SIZE} bytes.`);
  }

  const text = typeof source === 'string' ? source : decode(source);
  const xml = withWideCharacters(text.replace(DECLARATION, '').replace(/\r\n?/g, '\n'));
  assertShallow(xml);

  const { rootElement, warnings } = await moddle.fromXML(xml).catch((error: Error) => {
    throw unreadable([error.message]);
  });

  // The library skips what it cannot read, and only warns.
  const skipped = warnings.filter(({ error }) => error).map(({ message }) => message);
  if (skipped.length > 0) throw unreadable(skipped);

  return rootElement;
}
