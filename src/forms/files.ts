import type { Parts } from '../core.ts';
import { quoted } from '../data/choices.ts';
import { type FileValue, HANDLE_PREFIX, handleOf, uploadIdOf } from '../definition/file.ts';
import type { FormField } from '../definition/form.ts';
import { isValues, type Value } from '../definition/value.ts';
import { CountersignError } from '../errors.ts';
import type { Transaction } from '../store/sql.ts';
import { findUploadContent, holdUploads, isHeldBy } from '../store/uploads.ts';
import { HANDLE_LIFE_MS, sha256Of, uploadSignedAs } from './uploads.ts';

export type FileReader = Parts<'settings' | 'secret' | 'store' | 'now'>;

/** Whose files may be used: fresh ones of these users, and any that this run has taken in. */
export interface FileAccess {
  userIds: number[];
  runId?: number;
  /** In a test, a name stands for a file. */
  takesSamples?: boolean;
}

export type LoadedFile = FileValue & { buffer: Buffer };

function sampleContentOf(name: string): Buffer {
  return Buffer.from(`Sample file ${name}`);
}

function isSample(given: Value, { takesSamples = false }: FileAccess): boolean {
  return takesSamples && (isValues(given) ? 'name' in given : !String(given).startsWith(HANDLE_PREFIX));
}

/** Unless it says its type, it has the first that its field accepts. */
function sampleOf(given: Value, accept: string[] = []): FileValue {
  const fitting = accept.find((type) => type.includes('/'))?.replace('*', 'sample');
  const { name, mimeType = fitting ?? 'application/octet-stream' } = isValues(given)
    ? given
    : { name: given };
  const content = sampleContentOf(String(name));

  return {
    fileHandle: String(name),
    name: String(name),
    mimeType: String(mimeType),
    size: content.length,
    sha256: sha256Of(content),
  };
}

/** The file as the store has it, or why it cannot be used. Another user's handle is as unknown as an invented one. */
export async function findFile(
  core: FileReader,
  given: Value,
  access: FileAccess,
  { accept }: Pick<FormField, 'accept'> = {},
): Promise<FileValue | string> {
  if (isSample(given, access)) return sampleOf(given, accept);

  const fileHandle = handleOf(given);
  if (!fileHandle.startsWith(HANDLE_PREFIX))
    return 'must be the fileHandle that requestActionFileUpload returned';

  const upload = await uploadSignedAs(core, 'handle', fileHandle.slice(HANDLE_PREFIX.length));
  const isOwn =
    upload && access.userIds.includes(upload.userId) && core.now() - upload.createdAt <= HANDLE_LIFE_MS;
  if (!upload || !(isOwn || (access.runId && (await isHeldBy(core.store, upload.id, access.runId)))))
    return 'names a file that is unknown or has expired: upload it again';

  const { state, name, mimeType, size, sha256 } = upload;

  return state === 'stored' && sha256 !== null
    ? { fileHandle, name, mimeType, size, sha256 }
    : 'names a file that has not been sent to its uploadUrl yet';
}

/** Its bytes, if it is in every part the file that was shown. */
export async function loadFile(core: FileReader, file: FileValue, access: FileAccess): Promise<LoadedFile> {
  const found = await findFile(core, file, access);
  const isSame = typeof found !== 'string' && found.name === file.name && found.mimeType === file.mimeType;
  const buffer = isSample(file, access)
    ? sampleContentOf(file.name)
    : isSame && (await findUploadContent(core.store, uploadIdOf(file.fileHandle)));
  if (buffer && buffer.length === file.size && sha256Of(buffer) === file.sha256) return { ...file, buffer };

  throw new CountersignError(
    'unprocessable',
    `The file ${quoted(file.name)} is no longer as it was uploaded. Upload it again.`,
  );
}

/** For a call that a run makes. */
export function loadFilesOfRun(core: FileReader, files: FileValue[], runId?: number): Promise<LoadedFile[]> {
  return Promise.all(files.map((file) => loadFile(core, file, { userIds: [], runId })));
}

export function holdFiles(transaction: Transaction, files: FileValue[], runId: number): Promise<void> {
  return holdUploads(
    transaction,
    files.map(({ fileHandle }) => uploadIdOf(fileHandle)),
    runId,
  );
}
