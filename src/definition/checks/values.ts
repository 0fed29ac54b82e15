import type { Collection } from '../catalog.ts';
import { type Path, templatesIn } from '../cel/template.ts';
import type { Finding } from '../document/problem.ts';
import type { Value } from '../value.ts';
import { checkField, checkName, named } from './context.ts';

/** Without a value, only whether the field can be written. */
export function checkWrite(
  name: string,
  value: Value | undefined,
  collection: Collection,
  path: Path,
): Finding[] {
  const field = named(collection.fields, name);
  if (!field) return checkField(name, collection, path);

  if (field.isReadOnly) {
    return [{ path, message: `The field "${name}" is read-only.`, suggestion: 'Leave it out of this step.' }];
  }

  const isLiteral = typeof value === 'string' && templatesIn(value).length === 0;

  return isLiteral && field.enumValues ? checkName(`${name} value`, value, field.enumValues, path) : [];
}
