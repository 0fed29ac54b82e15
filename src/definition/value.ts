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

/** Values with the types that JSON loses: `types` tells the decimal "12.50" from the text "12.50". */
export interface Facts {
  values: Values;
  types?: Types;
}

/** Every source of these is parsed JSON or YAML, and `z.json()` would put a `$ref` in the tools' JSON Schema. */
export const valueSchema = z.unknown() as z.ZodType<Value>;

export const valuesSchema = z.record(z.string(), valueSchema);
