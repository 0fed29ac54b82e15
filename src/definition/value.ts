import { z } from 'zod';

/** Data as it travels and is stored. Decimals and integers past 2^53 are exact strings. */
export type Value = null | boolean | number | string | Value[] | { [key: string]: Value };

export type Values = Record<string, Value>;

export type FieldType =
  | 'String'
  | 'Number'
  | 'Boolean'
  | 'Date'
  | 'Dateonly'
  | 'Time'
  | 'Enum'
  | 'Uuid'
  | 'Json'
  | 'Binary'
  | 'Array';

/** By name. Nested types are those of a map, or of each map in a list. */
export type Types = { [name: string]: FieldType | Types };

/** A value of a masked field, as the company's code has repeated it. */
export interface Quote {
  collection: string;
  field: string;
  text: string;
}

/** Values with the types that JSON loses: `types` tells the decimal "12.50" from the text "12.50". */
export interface Facts {
  values: Values;
  types?: Types;
  quotes?: Quote[];
}

/** Every source of these is parsed JSON or YAML, and `z.json()` would put a `$ref` in the tools' JSON Schema. */
export const valueSchema = z.unknown() as z.ZodType<Value>;

export function isValues(given: unknown): given is Values {
  return typeof given === 'object' && given !== null && !Array.isArray(given);
}

/** Not `z.record`, which drops the key `__proto__`: a column may have that name. */
export const valuesSchema = (z.unknown() as z.ZodType<Values, Values>)
  .refine(isValues, 'Invalid input: expected an object')
  .meta({ type: 'object', propertyNames: { type: 'string' }, additionalProperties: {} });
