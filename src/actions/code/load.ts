import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import { namesIn } from '../../config/project.ts';
import { listChoices, quoted } from '../../data/choices.ts';
import type { Catalog } from '../../definition/catalog.ts';
import { CountersignError } from '../../errors.ts';
import type { Action } from './action.ts';
import { importCompanyCode } from './company-code.ts';
import { actionFormSchema } from './form-schema.ts';
import { offerOwnPackage } from './own-package.ts';

export const ACTIONS_FILE = 'actions.mjs';

const isFunction = (value: unknown): boolean => typeof value === 'function';

const shape = {
  name: z.string().min(1).max(200),
  collection: z.string().min(1),
  scope: z.enum(['single', 'bulk', 'global']).default('single'),
  description: z.string().optional(),
  idempotent: z.boolean().default(false),
  run: z.custom<Action['run']>(isFunction, 'must be a function'),
};
const withStaticForm = z.strictObject({ ...shape, form: actionFormSchema.optional() });
const withDynamicForm = z.strictObject({ ...shape, form: z.custom<Action['form']>() });

function unusable(problem: string, cause?: unknown): CountersignError {
  return new CountersignError('invalid_input', `${ACTIONS_FILE}: ${problem}`, { cause });
}

function readAction(given: Partial<Action> | undefined, index: number): Action {
  const parsed = (isFunction(given?.form) ? withDynamicForm : withStaticForm).safeParse(given);
  if (parsed.success) return parsed.data;

  const which = typeof given?.name === 'string' ? quoted(given.name) : `number ${index + 1}`;
  const reasons = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join('.')}: ${message}` : message,
  );

  throw unusable(`the action ${which} is not valid. ${reasons.join('; ')}.`);
}

/** A project without the file has no actions. */
export async function loadActions(dir: string): Promise<Action[]> {
  const [file] = namesIn(dir, /^actions\.mjs$/i);
  if (file === undefined) return [];

  const url = pathToFileURL(join(dir, file)).href;
  const source = readFileSync(join(dir, file));

  // Node would load it all the same, with every accent in a name or a value replaced.
  if (!isUtf8(source)) throw unusable('it is not UTF-8 text. Save it again as UTF-8.');

  offerOwnPackage(url, source.toString());
  const loaded = await importCompanyCode(url).catch((cause: unknown) =>
    Promise.reject(unusable(`it cannot be loaded. ${String(cause)}`, cause)),
  );
  if (!Array.isArray(loaded.default)) throw unusable('its default export must be a list of actions.');

  const actions = loaded.default.map(readAction);
  const twin = actions.find((action) => findAction(actions, action.collection, action.name) !== action);
  if (twin) throw unusable(`two actions of ${quoted(twin.collection)} are named ${quoted(twin.name)}.`);

  return actions;
}

export function findAction(actions: Action[], collection: string, name: string): Action | undefined {
  return actions.find((action) => action.collection === collection && action.name === name);
}

/** One sentence for each action whose collection the database lacks. */
export function strandedActions(actions: Action[], { collections }: Catalog): string[] {
  return actions
    .filter(({ collection }) => !collections.has(collection))
    .map(
      ({ name, collection }) =>
        `The action ${quoted(name)} is on ${quoted(collection)}, which is not a collection. ` +
        `The collections are: ${listChoices([...collections.keys()], collection)}.`,
    );
}
