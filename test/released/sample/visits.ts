// Each case has a sample customer who is named after it, and each piece of work counts one visit. So a write that
// is lost or doubled shows in the count.

/** The cases whose work ended without a write. Every other one ends with one visit. */
const NEVER_VISITED = [
  'aborted run',
  'failed action',
  'failed proposal',
  'rejected action',
  'rejected proposal',
  'unknown proposal',
  'unknown proposal, second record',
  'running proposal',
  'running proposal, second record',
];

/** The number of visits of each customer whose count is not the one that it ends with. */
export function unexpectedVisits(shop): Record<string, number> {
  const customers = shop.prepare('select name, visits from customers').raw().all();

  return Object.fromEntries(
    customers.filter(([name, visits]) => visits !== (NEVER_VISITED.includes(name) ? 0 : 1)),
  );
}
