import { isDeepStrictEqual } from 'node:util';
import { plainDecimal, withoutTrailingZeros } from '../../db/decimal.ts';
import { mapFields } from '../../definition/fields.ts';
import type { Value, Values } from '../../definition/value.ts';
import type { Records } from '../records.ts';

/** Without their signs, so that a debit of a supplied amount counts as that amount. */
function numbersIn(value: Value): string[] {
  if (typeof value === 'object') return Object.values(value ?? {}).flatMap(numbersIn);

  const decimal = plainDecimal(value);

  return decimal === undefined ? [] : [withoutTrailingZeros(decimal).replace('-', '')];
}

/**
 * Rounds the numbers that were computed to what their columns keep. One that a caller `supplied` stays as it is,
 * by whatever way it came here, so that the write refuses it.
 */
export function computedValuesRounder(
  records: Pick<Records, 'rounded'>,
  supplied: () => Value,
): (collection: string, values: Values) => Values {
  let suppliedNumbers: Set<string> | undefined;

  function isSupplied(value: Value): boolean {
    suppliedNumbers ??= new Set(numbersIn(supplied()));

    return numbersIn(value).some((number) => suppliedNumbers?.has(number));
  }

  return (collection, values) =>
    mapFields(records.rounded(collection, values), (rounded, name) => {
      const given = values[name] ?? null;

      return isDeepStrictEqual(rounded, given) || !isSupplied(given) ? rounded : given;
    });
}
