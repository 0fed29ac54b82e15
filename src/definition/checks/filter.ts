import type { Collection, Field } from '../catalog.ts';
import type { Path } from '../cel/template.ts';
import type { Finding } from '../document/problem.ts';
import {
  type FieldLeaf,
  type Filter,
  isOnRelation,
  type Operator,
  RELATED_FILTER_RULE,
  relatedFilterOf,
} from '../filter.ts';
import { suggestionFor } from '../suggest.ts';
import { checkField, checkName, named, namesOf } from './context.ts';
import { checkLiteral } from './values.ts';

const COMPARISONS: Operator[] = [
  'Equal',
  'NotEqual',
  'LessThan',
  'GreaterThan',
  'LessThanOrEqual',
  'GreaterThanOrEqual',
  'Before',
  'After',
];

function checkOperand({ operator, value }: FieldLeaf, field: Field, path: Path): Finding[] {
  if (COMPARISONS.includes(operator)) return checkLiteral(value, field, path);
  if ((operator !== 'In' && operator !== 'NotIn') || !Array.isArray(value)) return [];

  return value.flatMap((item, index) => checkLiteral(item, field, [...path, index]));
}

function checkLeaf(leaf: FieldLeaf, collection: Collection, path: Path): Finding[] {
  const { field: name, operator } = leaf;
  const field = named(collection.fields, name);
  if (!field) return checkField(name, collection, [...path, 'field']);
  if (field.operators.includes(operator)) return checkOperand(leaf, field, [...path, 'value']);

  return [
    {
      path: [...path, 'operator'],
      message: `The field "${name}" does not support ${operator}.`,
      suggestion: suggestionFor(operator, field.operators),
    },
  ];
}

export function checkFilter(
  filter: Filter | undefined,
  collection: Collection,
  collections: Collection[],
  path: Path,
): Finding[] {
  if (!filter) return [];

  if ('conditions' in filter) {
    return filter.conditions.flatMap((condition, index) =>
      checkFilter(condition, collection, collections, [...path, 'conditions', index]),
    );
  }

  const [relationName, ...rest] = filter.field.split(':');
  if (!isOnRelation(filter) && (rest.length === 0 || named(collection.fields, filter.field)))
    return checkLeaf(filter, collection, path);

  const target = named(collections, named(collection.relations, relationName)?.targetCollection);
  if (!target) {
    return checkName(`${collection.name} relation`, relationName, namesOf(collection.relations), [
      ...path,
      'field',
    ]);
  }
  if (!isOnRelation(filter) || rest.length > 0)
    return checkFilter({ ...filter, field: rest.join(':') }, target, collections, path);

  const related = relatedFilterOf(filter);

  return related === false
    ? [{ path: [...path, 'value'], message: `${filter.operator} ${RELATED_FILTER_RULE}.` }]
    : checkFilter(related, target, collections, [...path, 'value']);
}
