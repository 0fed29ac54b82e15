import { type Collection, type Field, onlyFollowed } from '../catalog.ts';
import { type Path, templatesIn } from '../cel/template.ts';
import type { Finding } from '../document/problem.ts';
import {
  type FieldLeaf,
  type Filter,
  isOnRelation,
  type Operator,
  RELATED_FILTER_RULE,
  relatedFilterOf,
  takesValue,
} from '../filter.ts';
import { suggestionFor } from '../suggest.ts';
import type { Value } from '../value.ts';
import { checkField, checkRelation, named } from './context.ts';
import { checkLiteral, warnOfUnknownChoice } from './values.ts';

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

function checkChoice(value: Value | undefined, field: Field, path: Path): Finding[] {
  const isLiteral = typeof value === 'string' && templatesIn(value).length === 0;

  return isLiteral ? warnOfUnknownChoice(value, field, path) : [];
}

function checkOperand({ operator, value }: FieldLeaf, field: Field, path: Path): Finding[] {
  const check = (item: Value | undefined, at: Path): Finding[] => [
    ...checkLiteral(item, field, at),
    ...checkChoice(item, field, at),
  ];

  if (value === undefined && takesValue(operator)) {
    const message = `The condition on the field "${field.name}" has no value.`;

    return [
      {
        path: path.slice(0, -1),
        severity: 'warning',
        isNeverMeant: true,
        message,
        suggestion: 'Give it one.',
      },
    ];
  }
  if (COMPARISONS.includes(operator)) return check(value, path);
  if ((operator !== 'In' && operator !== 'NotIn') || !Array.isArray(value)) return [];

  return value.flatMap((item, index) => check(item, [...path, index]));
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

  const relation = named(collection.relations, relationName);
  if (relation?.onlyFollowedBecause) return [{ path: [...path, 'field'], message: onlyFollowed(relation) }];

  const target = named(collections, relation?.targetCollection);
  if (!target) {
    return checkRelation(relationName, collection, [...path, 'field']);
  }
  if (!isOnRelation(filter) || rest.length > 0)
    return checkFilter({ ...filter, field: rest.join(':') }, target, collections, path);

  const related = relatedFilterOf(filter);

  return related === false
    ? [{ path: [...path, 'value'], message: `${filter.operator} ${RELATED_FILTER_RULE}.` }]
    : checkFilter(related, target, collections, [...path, 'value']);
}
