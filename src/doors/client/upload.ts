import type { requestActionFileUpload } from '../../operations/declared/uploads.ts';
import type { OutputOf } from '../../operations/operation.ts';
import { exchange } from './call.ts';
import { errorOf } from './errors.ts';

const UPLOAD_TIMEOUT_MS = 300_000;

/** Sends a file to the address that `requestActionFileUpload` gave, and returns its handle. */
export async function sendUpload(
  ticket: OutputOf<typeof requestActionFileUpload>,
  file: Blob,
): Promise<string> {
  const { uploadUrl, method, headers, fileHandle } = ticket;
  const signal = AbortSignal.timeout(UPLOAD_TIMEOUT_MS);
  const { response, text } = await exchange(uploadUrl, { method, headers, body: file, signal });
  if (!response.ok) throw errorOf(response, text);

  return fileHandle;
}
