import type { Value } from '../../definition/value.ts';
import { quoteLongNumbers } from './exact-json.ts';

export const MAX_RESPONSE_BYTES = 256 * 1024;

const CHARSET = /;\s*charset\s*=\s*["']?([\w.:-]+)/i;
const XML_ENCODING = /^<\?xml[^>]*\sencoding=["']([\w.:-]+)/;
const BYTE_ORDER_MARKS = { efbbbf: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' };

function decoderFor(charset: string | undefined): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(charset);
  } catch {
    return new TextDecoder();
  }
}

/** In the encoding that a byte order mark, the content type or an XML declaration names, and else in UTF-8. */
export function decodeText(bytes: Buffer, contentType: string): string {
  const start = bytes.toString('hex', 0, 3);
  const marked = Object.entries(BYTE_ORDER_MARKS).find(([mark]) => start.startsWith(mark));
  const declared = CHARSET.exec(contentType) ?? XML_ENCODING.exec(bytes.toString('latin1', 0, 200));
  const decoder = decoderFor(marked?.[1] ?? declared?.[1]);

  // Unless it streams, Node 20 reads Windows-1252 as Latin-1, and loses "€".
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

/** A cookie is a credential, and a step's result is shown to people. */
export function headersOf({ headers }: Response): Record<string, string> {
  return Object.fromEntries([...headers].filter(([name]) => name !== 'set-cookie'));
}

/** Parsed if it is JSON, and null if it is empty. Nothing, as soon as it passes the limit. */
export async function readBody(response: Response): Promise<Value | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;

  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_RESPONSE_BYTES) return undefined;
    chunks.push(chunk);
  }

  const contentType = response.headers.get('content-type') ?? '';
  const text = decodeText(Buffer.concat(chunks), contentType);
  if (text === '') return null;

  try {
    return /json/i.test(contentType) ? JSON.parse(quoteLongNumbers(text)) : text;
  } catch {
    // The call has happened, so a malformed answer must not undo the step.
    return text;
  }
}
