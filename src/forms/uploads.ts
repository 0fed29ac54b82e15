import { createHash, randomUUID } from 'node:crypto';
import type { Actor } from '../access/actor.ts';
import { lastingTokenOf } from '../access/actor.ts';
import { findSigned, signId } from '../access/signed-ids.ts';
import { authorOf } from '../audit/log.ts';
import type { Parts } from '../core.ts';
import { HANDLE_PREFIX } from '../definition/file.ts';
import { viaOf } from '../effects/direct.ts';
import { CountersignError } from '../errors.ts';
import { deleteUnheldUploadsBefore, findUpload, insertUpload, type Upload } from '../store/uploads.ts';

export const MIB = 1024 * 1024;
export const MAX_FILE_BYTES = 20 * MIB;
export const URL_LIFE_MS = 15 * 60_000;
export const HANDLE_LIFE_MS = 45 * 60_000;
export const UPLOAD_PATH = '/api/uploads';

/** An address cannot be made from a handle, nor a handle from an address. */
type Purpose = 'url' | 'handle';

export interface UploadTicket {
  uploadUrl: string;
  fileHandle: string;
}

export function sha256Of(content: Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}

function signedIdOf(
  core: Parts<'secret'>,
  purpose: Purpose,
  { id, userId }: Pick<Upload, 'id' | 'userId'>,
): string {
  return signId(core.secret, id, `upload:${purpose}:${id}:${userId}`);
}

/** Nothing, for an id that was altered or an upload that has been swept. */
export async function uploadSignedAs(
  core: Parts<'settings' | 'secret' | 'store'>,
  purpose: Purpose,
  signedId: string,
): Promise<Upload | undefined> {
  const upload = await findSigned(
    signedId,
    (id) => findUpload(core.store, id),
    (found) => signedIdOf(core, purpose, found),
  );
  if (!upload) return undefined;

  if (upload.channel === 'mcp' && !core.settings.mcp.fileUploads)
    throw new CountersignError('forbidden', 'File uploads by assistants are switched off on this server.');

  return upload;
}

export async function requestUpload(
  core: Parts<'secret' | 'store' | 'activity' | 'now' | 'url'>,
  actor: Actor,
  { filename, mimeType, sha256 }: { filename: string; mimeType: string; sha256?: string },
): Promise<UploadTicket> {
  const author = authorOf(actor);
  const upload = {
    ...author,
    id: randomUUID(),
    userId: actor.user.id,
    tokenId: lastingTokenOf(actor),
    name: filename.replace(/^.*[\\/]/s, ''),
    mimeType,
    sha256: sha256 ? Buffer.from(sha256, sha256.endsWith('=') ? 'base64' : 'hex').toString('hex') : null,
    createdAt: core.now(),
  };

  await core.store.transaction(async (transaction) => {
    await insertUpload(transaction, upload);
    await core.activity.write(transaction, author, {
      action: 'requestActionFileUpload',
      label: `requested a file upload${viaOf(author)}`,
    });
  });

  return {
    uploadUrl: `${core.url()}${UPLOAD_PATH}/${signedIdOf(core, 'url', upload)}`,
    fileHandle: HANDLE_PREFIX + signedIdOf(core, 'handle', upload),
  };
}

export function sweepUploads(core: Parts<'store' | 'now'>): Promise<void> {
  return core.store.transaction((transaction) =>
    deleteUnheldUploadsBefore(transaction, core.now() - HANDLE_LIFE_MS),
  );
}
