import { hash } from 'node:crypto';

/** Draws that depend only on the seed. Each client takes its own `stream`, so that timing changes nobody else's. */
export function seeded(seed) {
  let draws = 0;
  const fraction = () => hash('sha256', `${seed}:${draws++}`, 'buffer').readUInt32BE() / 2 ** 32;
  const below = (count) => Math.floor(fraction() * count);

  return {
    below,
    oneOf: (items) => items[below(items.length)],
    shuffled: (items) =>
      items
        .map((item) => ({ item, order: fraction() }))
        .sort((one, other) => one.order - other.order)
        .map(({ item }) => item),
    stream: (name) => seeded(`${seed}:${name}`),
  };
}
