import { withoutTrailingZeros } from '../../db/decimal.ts';
import type { ColumnType } from '../../db/description.ts';
import type { Value } from '../../definition/value.ts';
import { MAX_ID_LENGTH } from '../../vocabulary.ts';
import { normalize } from './encode.ts';

export function formatId(key: ColumnType[], values: Value[]): string {
  const parts = values.map((value, index) =>
    key[index]?.kind === 'decimal' ? withoutTrailingZeros(String(value)) : String(value),
  );
  if (parts.length === 1) return parts[0] as string;

  return parts.map((part) => part.replace(/[\\|]/g, '\\$&')).join('|');
}

/** The key's values, or `undefined` for an id that the key cannot hold. */
export function parseId(key: ColumnType[], id: string): Value[] | undefined {
  if (id.length === 0 || id.length > MAX_ID_LENGTH) return undefined;

  const parts = key.length === 1 ? [id] : splitParts(id);
  if (parts?.length !== key.length) return undefined;

  const values = key.map((type, index) => normalize(type, parts[index] ?? ''));

  return values.every((value) => value !== undefined) ? values : undefined;
}

export function canonicalId(key: ColumnType[], id: string): string {
  const values = parseId(key, id);

  return values ? formatId(key, values) : id;
}

function splitParts(id: string): string[] | undefined {
  const parts: string[] = [];
  let part = '';

  for (const [token] of id.matchAll(/\\[\\|]|[\s\S]/g)) {
    if (token === '\\') return undefined;

    if (token === '|') {
      parts.push(part);
      part = '';
    } else {
      part += token.slice(-1);
    }
  }

  return [...parts, part];
}
