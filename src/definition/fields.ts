// These run for each row of a change, where `Object.fromEntries` takes several times as long.

/** A column may be named `__proto__`, and assigning to that would set no field. */
export function setField<Item>(fields: Record<string, Item>, name: string, value: Item): void {
  if (name !== '__proto__') fields[name] = value;
  else Object.defineProperty(fields, name, { value, enumerable: true, writable: true, configurable: true });
}

export function fieldsNamed<Item>(
  names: Iterable<string>,
  valueFor: (name: string) => Item,
): Record<string, Item> {
  const fields: Record<string, Item> = {};
  for (const name of names) setField(fields, name, valueFor(name));

  return fields;
}

export function mapFields<Item, Result>(
  fields: Record<string, Item>,
  convert: (value: Item, name: string) => Result,
): Record<string, Result> {
  return fieldsNamed(Object.keys(fields), (name) => convert(fields[name] as Item, name));
}
