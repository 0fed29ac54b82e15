import type { Parts } from '../core.ts';
import { quoted } from '../data/choices.ts';
import { readForm } from '../definition/form.ts';
import type { Values } from '../definition/value.ts';
import { CountersignError } from '../errors.ts';
import { findUploadContent, isHeldBy, type Upload } from '../store/uploads.ts';
import { type ActionCall, formOf } from './call.ts';
import type { ActionContext, UploadedFile } from './code/action.ts';
import { type FilledForm, withFilesAsText } from './code/form.ts';
import { HANDLE_LIFE_MS, HANDLE_PREFIX, sha256Of, uploadSignedAs } from './uploads.ts';

/** Whose files may be used: fresh ones of these users, and any that this run has taken in. */
export interface FileAccess {
  userIds: number[];
  runId?: number;
}

export interface CheckedForm extends FilledForm {
  /** By field. */
  uploads: Map<string, Upload>;
}

/** The upload, or why the handle cannot be used. Another user's handle is as unknown as an invented one. */
async function uploadOrProblem(
  core: Parts<'settings' | 'secret' | 'store' | 'now'>,
  handle: string,
  access: FileAccess,
): Promise<Upload | string> {
  if (!handle.startsWith(HANDLE_PREFIX))
    return 'must be the fileHandle that requestActionFileUpload returned';

  const upload = await uploadSignedAs(core, 'handle', handle.slice(HANDLE_PREFIX.length));
  if (upload && access.runId && (await isHeldBy(core.store, upload.id, access.runId))) return upload;

  if (!upload || !access.userIds.includes(upload.userId) || core.now() - upload.createdAt > HANDLE_LIFE_MS)
    return 'names a file that is unknown or has expired: upload it again';

  return upload.state === 'stored' ? upload : 'names a file that has not been sent to its uploadUrl yet';
}

export async function checkForm(
  core: Parts<'settings' | 'secret' | 'store' | 'log' | 'now'>,
  call: ActionCall,
  given: Values,
  access: FileAccess = { userIds: [call.user.id] },
): Promise<CheckedForm> {
  const { form, values, problems } = await formOf(core, call, given);
  const uploads = new Map<string, Upload>();

  for (const [name, value] of Object.entries(values)) {
    if (form[name]?.type !== 'file') continue;

    const found = await uploadOrProblem(core, String(value), access);
    if (typeof found === 'string') problems.set(name, `${quoted(name)} ${found}.`);
    else uploads.set(name, found);
  }

  const accepted = Object.entries(values).filter(([name]) => !problems.has(name));

  return { form, values: Object.fromEntries(accepted), problems, uploads };
}

/** A value for every field, null where an optional one is empty. Throws unless the form is complete and valid. */
export function completeValues({ form, problems }: CheckedForm, given: Values): Values {
  const { values } = readForm(withFilesAsText(form), given);
  if (problems.size > 0) throw new CountersignError('invalid_input', [...problems.values()].join(' '));

  return values;
}

async function fileOf(
  core: Parts<'store'>,
  { id, name, mimeType, size, sha256 }: Upload,
): Promise<UploadedFile> {
  const buffer = await findUploadContent(core.store, id);
  if (buffer && sha256Of(buffer) === sha256) return { name, mimeType, size, sha256, buffer };

  throw new CountersignError(
    'unprocessable',
    `The file ${quoted(name)} is no longer as it was uploaded. Upload it again.`,
  );
}

/** The values as the action gets them: each handle is replaced by its file, whose digest is checked once more. */
export async function valuesToRun(
  core: Parts<'store'>,
  checked: CheckedForm,
  complete: Values,
): Promise<ActionContext['values']> {
  const values: ActionContext['values'] = { ...complete };
  for (const [name, upload] of checked.uploads) values[name] = await fileOf(core, upload);

  return values;
}
