import { guardedIn } from '../access/sight.ts';
import type { Settings } from '../config/settings.ts';
import { holdsMask, MASK } from '../definition/masks/mask.ts';
import { CountersignError } from '../errors.ts';

/** The keys under which operations take values that may end up in a record, a call or a query. */
const VALUE_KEYS = ['attributes', 'values', 'inputs', 'writes', 'filters'];

/** Whoever copies a mask from an answer means the value behind it, and would overwrite that with the mask. */
export function refuseMasks(settings: Settings, input: unknown): void {
  if (guardedIn(settings).size === 0) return;

  const key = VALUE_KEYS.find((name) => holdsMask((input as Record<string, unknown> | undefined)?.[name]));
  if (key === undefined) return;

  throw new CountersignError(
    'invalid_input',
    `\`${key}\` holds ${MASK}, which is a mask and no value. Give the real value, or leave the field out.`,
  );
}
