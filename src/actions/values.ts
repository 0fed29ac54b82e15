import type { Parts } from '../core.ts';
import { type FileValue, handleOf } from '../definition/file.ts';
import { filesAnswered, mapAnswers, refusalOfForm, tryForm } from '../definition/form.ts';
import type { Value, Values } from '../definition/value.ts';
import { CountersignError } from '../errors.ts';
import { type FileAccess, type FileReader, loadFile } from '../forms/files.ts';
import { type FormReader, lookUp, withUploadedLists } from '../forms/read.ts';
import { type ActionCall, formOf } from './call.ts';
import type { ActionValues, UploadedFile } from './code/action.ts';
import type { FilledForm } from './code/form.ts';

export interface CheckedForm extends FilledForm {
  files: { field: string; file: FileValue }[];
  access: FileAccess;
}

/** Fills the form in, and looks up the records and files that it names. */
export async function checkForm(
  core: FormReader & Parts<'log'>,
  call: ActionCall,
  given: Values,
  access: FileAccess = { userIds: [call.user.id] },
): Promise<CheckedForm> {
  const filler = { user: call.user, ...access };
  const first = await formOf(core, call, given);
  const withLists = await withUploadedLists(core, filler, first.form, given);
  const { form, values, problems } = withLists === given ? first : await formOf(core, call, withLists);
  const accepted: [string, Value][] = [];
  const files: CheckedForm['files'] = [];

  for (const [name, field] of Object.entries(form).filter(([each]) => Object.hasOwn(values, each))) {
    const one = { [name]: field };
    const found = await lookUp(core, filler, one, tryForm(one, { [name]: values[name] ?? null }));
    if (found.complaints.length > 0) {
      problems.set(name, found.complaints.join('\n'));
      continue;
    }

    // A sample has no handle that would lead back to it.
    const travelling = mapAnswers(one, found.values, (value, { type }) =>
      type === 'file' && !access.takesSamples ? handleOf(value) : value,
    );
    accepted.push(...Object.entries(travelling));
    files.push(...filesAnswered(one, found.values).map((file) => ({ field: name, file })));
  }

  return { form, values: Object.fromEntries(accepted), problems, files, access };
}

/** A value for every field, null where an optional one is empty. Throws unless the form is complete and valid. */
export function completeValues({ form, values: accepted, problems }: CheckedForm, given: Values): Values {
  const { values, complaints } = tryForm(form, { ...given, ...accepted });
  if (complaints.length > 0) throw refusalOfForm(form, complaints);
  if (problems.size > 0) throw new CountersignError('invalid_input', [...problems.values()].join(' '));

  return values;
}

/** The values as the action gets them: each handle is replaced by its file, whose digest is checked once more. */
export async function valuesToRun(
  core: FileReader,
  { form, files, access }: CheckedForm,
  complete: Values,
): Promise<ActionValues> {
  const loaded = new Map<Value, UploadedFile>();

  for (const { file } of files) {
    const { fileHandle, ...uploaded } = await loadFile(core, file, access);
    loaded.set(fileHandle, uploaded);
  }

  return mapAnswers(form, complete, (value, { type }) =>
    type === 'file' ? (loaded.get(value) as unknown as Value) : value,
  );
}
