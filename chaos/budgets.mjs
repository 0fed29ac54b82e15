// Fifty simultaneous writes, across the servers and into a kill, of which a budget has room for twenty.
import { callTool } from '../bench/rig/calls.mjs';
import { insist } from './api.mjs';

const WRITES = 50;
const ROOM = 20;
const REFUSAL = 'The budget is spent.';

export const RULES = {
  grants: {
    on: { create: 'errands' },
    when: 'after.name.startsWith("grant")',
    budget: { max: ROOM, per: '1w', by: 'after.name' },
    refuse: REFUSAL,
  },
};

function grant({ api, tokens: { assistants } }, name, turn) {
  const input = { collectionName: 'errands', attributes: { name } };

  return callTool(api.port(), assistants[turn % assistants.length], 'create', input);
}

export function rushBudget(world) {
  const name = `grant ${world.rushes.length + 1}`;
  world.rushes.push(name);

  return Promise.allSettled(Array.from({ length: WRITES }, async (_, turn) => grant(world, name, turn)));
}

/** Once all is settled, uses up what room is left, so that an amount that was stranded shows as a missing row. */
export async function useUpBudgets(world) {
  const isSpent = (error) => error.message.includes(REFUSAL) || Promise.reject(error);

  for (const name of world.rushes)
    for (let turn = 0; turn <= ROOM; turn++)
      if (await insist(() => grant(world, name, turn).then(() => false, isSpent))) break;
}

/** An unknown outcome counts, whether it has a row or not. */
export function budgetFaults({ rows, entries }, name) {
  const count = rows.filter((row) => row.name === name).length;
  const unknown = entries.filter(
    ({ status, changes }) => status === 'unknown' && changes?.[0]?.after?.name === name,
  );

  return [
    count > ROOM && `the ${name} overspent its budget: ${count} rows of ${ROOM}`,
    count + unknown.length < ROOM &&
      `the ${name} stranded an amount: it is refused at ${count} rows of ${ROOM}`,
  ];
}
