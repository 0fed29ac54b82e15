import { hasCode } from '../../../src/errors.ts';
import type { FormField } from '../parts/FormFields.tsx';
import { inPlainWords } from './errors.ts';
import { humanize } from './names.ts';

type Form = Record<string, FormField>;

/** `albums[1].title` becomes "Albums, item 2, Title". */
function labelOf(path: string, form: Form): string | undefined {
  const [, name = path, index, rest] = /^(.*?)\[(\d+)\]\.?(.*)$/.exec(path) ?? [];
  const field = Object.hasOwn(form, name) ? form[name] : undefined;
  if (!field) return undefined;

  const item = index && `item ${Number(index) + 1}`;

  return [field.label ?? humanize(name), item, rest && labelOf(rest, field.of ?? {})]
    .filter(Boolean)
    .join(', ');
}

/** The server speaks to programs: of keys, and of what to send. A person has labels. */
export function inFormsWords(error: Error | null, form: Form = {}): Error | null {
  if (!hasCode(error, 'invalid_input')) return error;

  return new Error(
    inPlainWords(error)
      .replace(/ (Valid names: .*|No values are taken\.)$/s, '')
      .replace('must be a list, or CSV text', 'must be CSV text')
      .replace(/ \(send [^)]*\)/g, '')
      .replace(
        /(?<!column )"([^"]+)"(?= (must|is|takes|cannot|holds|has|lacks|names) |, row )/g,
        (quoted, path) => labelOf(path, form) ?? quoted,
      ),
  );
}
