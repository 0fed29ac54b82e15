import type { Value } from '../../definition/value.ts';
import { quoteLongNumbers } from './exact-json.ts';

export const MAX_RESPONSE_BYTES = 256 * 1024;

/** Parsed if it is JSON, and null if it is empty. Nothing, as soon as it passes the limit. */
export async function readBody(response: Response): Promise<Value | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;

  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_RESPONSE_BYTES) return undefined;
    chunks.push(chunk);
  }

  const text = new TextDecoder().decode(Buffer.concat(chunks));
  if (text === '') return null;

  try {
    return /json/i.test(response.headers.get('content-type') ?? '')
      ? JSON.parse(quoteLongNumbers(text))
      : text;
  } catch {
    // The call has happened, so a malformed answer must not undo the step.
    return text;
  }
}
