import { isDeepStrictEqual } from 'node:util';
import { defaultsOf, type Form, mustBeGiven, tryForm } from '../../definition/form.ts';
import { isBlank } from '../../definition/form-readers.ts';
import type { Values } from '../../definition/value.ts';
import type { Action, ActionSubject } from './action.ts';
import { actionFormSchema } from './form-schema.ts';

/** How many fields of a dynamic form may each depend on the one before. */
const MAX_ROUNDS = 20;

export interface FilledForm {
  form: Form;
  /** The given values that the form accepts, in their own types. A file is its handle. */
  values: Values;
  /** Why a given value was not accepted, by field. */
  problems: Map<string, string>;
}

function fill(form: Form, given: Values): FilledForm {
  const values: [string, Values[string]][] = [];
  const problems = new Map<string, string>();

  for (const [name, value] of Object.entries(given)) {
    const field = Object.hasOwn(form, name) ? form[name] : undefined;
    if (!field || isBlank(value)) continue;

    const read = tryForm({ [name]: field }, { [name]: value });
    if (read.complaints.length > 0) problems.set(name, read.complaints.join('\n'));
    else values.push(...Object.entries(read.values));
  }

  return { form, values: Object.fromEntries(values), problems };
}

/** A dynamic form sees only values that one of its own fields has accepted, so it is asked until it settles. */
export async function fillForm({ form }: Action, given: Values, subject: ActionSubject): Promise<FilledForm> {
  if (typeof form !== 'function') return fill(actionFormSchema.parse(form ?? {}), given);

  let known: Values = {};

  for (let round = 0; round <= MAX_ROUNDS; round++) {
    const filled = fill(actionFormSchema.parse(await form(structuredClone(known), subject)), given);
    const defaults = Object.entries(defaultsOf(filled.form).values).filter(([, value]) => value !== null);
    const next = { ...known, ...Object.fromEntries(defaults), ...filled.values };
    if (isDeepStrictEqual(next, known)) return filled;

    known = next;
  }

  throw new Error(`The form kept changing after ${MAX_ROUNDS} rounds`);
}

export function missingFields({ form, values }: FilledForm): string[] {
  return Object.entries(form)
    .filter(([name, field]) => mustBeGiven(field) && !Object.hasOwn(values, name))
    .map(([name]) => name);
}

export function skippedFields({ form }: FilledForm, given: Values): string[] {
  return Object.keys(given).filter((name) => !Object.hasOwn(form, name));
}
