import type { Field } from '../definition/catalog.ts';
import type { Filter } from '../definition/filter.ts';
import type { Value, Values } from '../definition/value.ts';

/** False wherever the database might hold the two for the same. */
function surelyDiffer({ type }: Field, written: Value, wanted: Value | undefined): boolean {
  if (written === null || wanted === null) return true;
  if (type === 'Number') return Math.abs(Number(written) - Number(wanted)) > 0;

  // A column of fixed width pads its text.
  return (type === 'String' || type === 'Enum') && String(written).trimEnd() !== String(wanted).trimEnd();
}

/**
 * Whether these values alone put a row outside a scope, which can be told without writing the row. What they leave
 * open is for the database to judge, when the row is written.
 */
export function isSurelyOutside(scope: Filter, fields: Field[], values: Values): boolean {
  if ('aggregator' in scope) {
    const isOutside = (condition: Filter): boolean => isSurelyOutside(condition, fields, values);

    return scope.aggregator === 'And' ? scope.conditions.some(isOutside) : scope.conditions.every(isOutside);
  }

  const field = fields.find(({ name }) => name === scope.field);
  if (!field || !Object.hasOwn(values, field.name)) return false;
  if (scope.operator !== 'Equal' && scope.operator !== 'In') return false;

  return [scope.value].flat().every((wanted) => surelyDiffer(field, values[field.name] ?? null, wanted));
}
