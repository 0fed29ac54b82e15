import { isValues } from '../../definition/value.ts';

export type Attributes = Record<string, unknown>;

export function isAttributes(value: unknown): value is Attributes {
  return isValues(value);
}

/** SCIM's names are the same in any case (RFC 7643 §2.1). */
export function keyIn(attributes: Attributes, name: string): string {
  return Object.keys(attributes).find((key) => key.toLowerCase() === name.toLowerCase()) ?? name;
}

export function valueIn(parent: unknown, name: string): unknown {
  if (!isAttributes(parent)) return undefined;

  const key = keyIn(parent, name);

  return Object.hasOwn(parent, key) ? parent[key] : undefined;
}

export function without(attributes: Attributes, ...names: string[]): Attributes {
  const keys = names.map((name) => keyIn(attributes, name));

  return Object.fromEntries(Object.entries(attributes).filter(([key]) => !keys.includes(key)));
}

export function listOf(value: unknown): unknown[] {
  return [value ?? []].flat();
}
