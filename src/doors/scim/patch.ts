import { z } from 'zod';
import { type Attributes, isAttributes, keyIn, listOf, valueIn, without } from './attributes.ts';
import { type Comparison, isSame, matches, parsePath, ScimRefusal, type Segment } from './paths.ts';

/** Entra writes `Add`, `Replace` and `Remove`. */
export const patchSchema = z.object({
  Operations: z
    .array(
      z.object({
        op: z
          .string()
          .toLowerCase()
          .pipe(z.enum(['add', 'replace', 'remove'])),
        path: z.string().optional(),
        value: z.unknown().optional(),
      }),
    )
    .min(1),
});

type Edit = z.output<typeof patchSchema>['Operations'][number];

function edited(current: unknown, { op, value }: Edit): unknown {
  // Entra names the members to remove in `value`, where the standard has a filter in the path.
  if (op === 'remove') {
    return Array.isArray(current) && value !== undefined && value !== null
      ? current.filter((each) => !listOf(value).some((gone) => isSame(each, gone)))
      : undefined;
  }
  if (op === 'add' && Array.isArray(current)) return [...current, ...listOf(value)];

  return isAttributes(current) && isAttributes(value)
    ? { ...without(current, ...Object.keys(value)), ...value }
    : value;
}

/** Entra sets `emails[type eq "work"].value` whether or not there is such an address yet. */
function blankFor(filter: Comparison[]): Attributes {
  return Object.fromEntries(filter.map(({ path, value }) => [path[0]?.name, value]));
}

function editedAmong(items: unknown[], filter: Comparison[], rest: Segment[], edit: Edit): unknown[] {
  const isMissing = edit.op !== 'remove' && !items.some((each) => matches(each, filter));

  return (isMissing ? [...items, blankFor(filter)] : items)
    .map((each) => (matches(each, filter) ? editedAt(each, rest, edit) : each))
    .filter((each) => each !== undefined);
}

function editedAt(current: unknown, [segment, ...rest]: Segment[], edit: Edit): unknown {
  if (!segment) return edited(current, edit);
  if (Array.isArray(current))
    throw new ScimRefusal('invalidPath', `Say with a filter which "${segment.name}" is meant.`);

  const parent = isAttributes(current) ? current : {};
  const before = valueIn(parent, segment.name);
  const after = segment.filter
    ? editedAmong(listOf(before), segment.filter, rest, edit)
    : editedAt(before, rest, edit);

  return after === undefined
    ? without(parent, segment.name)
    : { ...parent, [keyIn(parent, segment.name)]: after };
}

/** Okta gives no path, and names the attributes in `value`. */
function withPaths(edit: Edit): (Edit & { path: string })[] {
  const { op, path, value } = edit;
  if (op !== 'remove' && value === undefined) throw new ScimRefusal('noTarget', `"${op}" needs a value.`);
  if (path) return [{ ...edit, path }];
  if (op === 'remove' || !isAttributes(value)) throw new ScimRefusal('noTarget', `"${op}" needs a path.`);

  return Object.entries(value).map(([name, each]) => ({ op, path: name, value: each }));
}

export function patched(resource: Attributes, edits: Edit[]): unknown {
  return edits
    .flatMap(withPaths)
    .reduce<unknown>((current, edit) => editedAt(current, parsePath(edit.path), edit), resource);
}
