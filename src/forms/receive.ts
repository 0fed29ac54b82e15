import type { Parts } from '../core.ts';
import { CountersignError } from '../errors.ts';
import { lock } from '../store/migrate.ts';
import { bytesOfUploadsSince, moveUploadIf, type Upload } from '../store/uploads.ts';
import { findUserIfActive } from '../store/users.ts';
import { HANDLE_LIFE_MS, MAX_FILE_BYTES, MIB, sha256Of, URL_LIFE_MS, uploadSignedAs } from './uploads.ts';

const MAX_BYTES_PER_USER = 100 * MIB;
const MAX_BYTES_IN_ALL = 1024 * MIB;

export interface IncomingFile {
  /** The length that the sender announced, if it did. */
  length: number | undefined;
  chunks: AsyncIterable<Buffer>;
}

function tooLarge(): CountersignError {
  return new CountersignError('too_large', `A file is at most ${MAX_FILE_BYTES / MIB} MiB.`);
}

function unusableAddress(): CountersignError {
  return new CountersignError(
    'not_found',
    'This upload address is unknown or has expired. Request a new one.',
  );
}

/** Room is reserved before a byte is read, so the totals also bound what is held in memory. */
function reserve(core: Parts<'store' | 'now'>, upload: Upload, size: number): Promise<void> {
  return core.store.transaction(async (transaction) => {
    await lock(transaction, 'uploads');
    if (!(await moveUploadIf(transaction, 'awaited', { ...upload, state: 'receiving', size })))
      throw new CountersignError('conflict', 'This upload address has been used. Request a new one.');

    const { own, all } = await bytesOfUploadsSince(transaction, upload.userId, core.now() - HANDLE_LIFE_MS);
    if (own <= MAX_BYTES_PER_USER && all <= MAX_BYTES_IN_ALL) return;

    throw new CountersignError(
      'too_large',
      `Uploads may hold ${MAX_BYTES_PER_USER / MIB} MiB for one user and ${MAX_BYTES_IN_ALL / MIB} MiB in all. ` +
        'Try again when earlier ones have expired.',
    );
  });
}

async function readContent(chunks: AsyncIterable<Buffer>): Promise<Buffer> {
  const parts: Buffer[] = [];
  let size = 0;

  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) throw tooLarge();
    parts.push(chunk);
  }

  return Buffer.concat(parts);
}

async function keep(core: Parts<'store' | 'activity'>, upload: Upload, content: Buffer): Promise<Upload> {
  const stored: Upload = { ...upload, state: 'stored', size: content.length, sha256: sha256Of(content) };
  if (upload.sha256 !== null && upload.sha256 !== stored.sha256)
    throw new CountersignError(
      'invalid_input',
      'The file does not have the sha256 that was announced for it.',
    );

  const { channel, userId, client } = upload;

  await core.store.transaction(async (transaction) => {
    if (!(await moveUploadIf(transaction, 'receiving', stored, content))) throw unusableAddress();
    await core.activity.write(
      transaction,
      { channel, userId, client },
      {
        action: 'uploadFile',
        label: `uploaded a file of ${stored.size} bytes`,
        detail: `sha256 ${stored.sha256}`,
      },
    );
  });

  return stored;
}

/** An address takes one file. A transfer that is refused or broken off does not use it up. */
export async function receiveUpload(
  core: Parts<'settings' | 'secret' | 'store' | 'activity' | 'now'>,
  signedId: string,
  file: IncomingFile,
): Promise<Upload> {
  const upload = await uploadSignedAs(core, 'url', signedId);
  if (!upload || core.now() - upload.createdAt > URL_LIFE_MS) throw unusableAddress();
  if (!(await findUserIfActive(core.store, upload.userId, upload.tokenId))) throw unusableAddress();

  const { length = MAX_FILE_BYTES } = file;
  if (length > MAX_FILE_BYTES) throw tooLarge();
  await reserve(core, upload, length);

  try {
    return await keep(core, upload, await readContent(file.chunks));
  } catch (error) {
    await core.store.transaction((transaction) =>
      moveUploadIf(transaction, 'receiving', { ...upload, state: 'awaited', size: 0 }),
    );
    throw error;
  }
}
