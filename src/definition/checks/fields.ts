import { type Collection, onlyFollowed } from '../catalog.ts';
import type { Path } from '../cel/template.ts';
import type { Finding } from '../document/problem.ts';
import { suggestionFor } from '../suggest.ts';
import { checkField, checkName, named, namesOf } from './context.ts';

/** As in a list of records, `relation:field` sorts by a field of a related record. */
export function checkSortField(
  name: string,
  collection: Collection,
  collections: Collection[],
  path: Path,
): Finding[] {
  const field = named(collection.fields, name);
  const [relationName, ...rest] = name.split(':');

  if (!field && rest.length > 0) {
    const toOne = collection.relations.filter(({ type }) => type.endsWith('-to-one'));
    const relation = named(toOne, relationName);
    if (relation?.onlyFollowedBecause) return [{ path, message: onlyFollowed(relation) }];

    const target = named(collections, relation?.targetCollection);

    return target
      ? checkSortField(rest.join(':'), target, [], path)
      : checkName(`${collection.name} relation to one record`, relationName, namesOf(toOne), path);
  }

  if (!field || field.isSortable) return checkField(name, collection, path);

  const sortable = namesOf(collection.fields.filter(({ isSortable }) => isSortable));

  return [{ path, message: `The field "${name}" has no order.`, suggestion: suggestionFor(name, sortable) }];
}

/** `key` is what needs the number: `sum`, `avg` or `increment`. */
export function checkNumberField(name: string, key: string, collection: Collection, path: Path): Finding[] {
  const numbers = namesOf(collection.fields.filter(({ type }) => type === 'Number'));
  if (numbers.includes(name) || !named(collection.fields, name)) return checkField(name, collection, path);

  const message = `"${key}" needs a number, and the field "${name}" is not one.`;

  return [{ path, message, suggestion: suggestionFor(name, numbers) }];
}
