/** Makes names that are not among those taken, nor each other: `End`, `End_2`, `End_3`. */
export function freshNames(taken: Iterable<string>, separator = '_'): (base: string) => string {
  const used = new Set(taken);
  const lastNumbers = new Map<string, number>();

  return (base) => {
    let number = lastNumbers.get(base) ?? 1;
    let name = base;

    while (used.has(name)) {
      number += 1;
      name = `${base}${separator}${number}`;
    }

    used.add(name);
    lastNumbers.set(base, number);

    return name;
  };
}

/** The library reads only ASCII ids, and keeps them in a plain object. */
export function isXmlId(id: string): boolean {
  return /^[A-Za-z_][\w.-]*$/.test(id) && !(id in Object.prototype);
}
