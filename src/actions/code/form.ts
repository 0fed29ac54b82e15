import type { z } from 'zod';
import { type Form, readForm } from '../../definition/form.ts';
import type { Values } from '../../definition/value.ts';
import { hasCode } from '../../errors.ts';
import type { FormWithFiles } from '../../machine/question.ts';
import type { Action, ActionSubject } from './action.ts';
import { actionFormSchema } from './form-schema.ts';

/** How many fields of a dynamic form may each depend on the one before. */
const MAX_ROUNDS = 20;

export interface FilledForm {
  form: z.output<typeof actionFormSchema>;
  /** The given values that the form accepts, in their own types. A file is its handle. */
  values: Values;
  /** Why a given value was not accepted, by field. */
  problems: Map<string, string>;
}

/** A file travels as its handle, which is text. */
export function withFilesAsText(form: FormWithFiles = {}): Form {
  return Object.fromEntries(
    Object.entries(form).map(([name, field]) => [
      name,
      { ...field, type: field.type === 'file' ? 'string' : field.type },
    ]),
  );
}

function fill(form: FilledForm['form'], given: Values): FilledForm {
  const values: Values = {};
  const problems = new Map<string, string>();

  for (const [name, field] of Object.entries(withFilesAsText(form))) {
    if (!Object.hasOwn(given, name)) continue;

    try {
      const read = readForm({ [name]: { ...field, required: false } }, { [name]: given[name] ?? null });
      if (read.values[name] !== null) Object.assign(values, read.values);
    } catch (error) {
      if (!hasCode(error, 'invalid_input')) throw error;
      problems.set(name, error.message);
    }
  }

  return { form, values, problems };
}

/** A dynamic form sees only values that one of its own fields has accepted, so it is asked until it settles. */
export async function fillForm({ form }: Action, given: Values, subject: ActionSubject): Promise<FilledForm> {
  if (typeof form !== 'function') return fill(actionFormSchema.parse(form ?? {}), given);

  let known: Values = {};

  for (let round = 0; round <= MAX_ROUNDS; round++) {
    const filled = fill(actionFormSchema.parse(await form({ ...known }, subject)), given);
    if (Object.entries(filled.values).every(([name, value]) => known[name] === value)) return filled;

    known = { ...known, ...filled.values };
  }

  throw new Error(`The form kept changing after ${MAX_ROUNDS} rounds`);
}

export function missingFields({ form, values }: FilledForm): string[] {
  return Object.keys(form).filter((name) => form[name]?.required && !Object.hasOwn(values, name));
}

export function skippedFields({ form }: FilledForm, given: Values): string[] {
  return Object.keys(given).filter((name) => !Object.hasOwn(form, name));
}
