import { seeded } from '../../../chaos/random.mjs';
import { drawWorkflow } from './draw.ts';
import { drawRequest, RequestHistory } from './request-history.ts';
import { RunHistory } from './run-history.ts';
import { openWorld } from './world.ts';

const SIDE_BY_SIDE = 4;
const HISTORIES_PER_WORKFLOW = 2;

export function drawWorkflows(seed, histories) {
  return Array.from({ length: Math.ceil(histories / HISTORIES_PER_WORKFLOW) }, (_, at) =>
    drawWorkflow(seeded(seed).stream(`workflow ${at}`), `w${at}`),
  );
}

/** Plays so many histories on one server, and gives the violations. `only` plays one of them alone. */
export async function playHistories(start, engine, { seed, count, only, stopsAt = () => false }) {
  const random = seeded(seed);
  const families = drawWorkflows(seed, count);
  const world = await openWorld(
    start,
    engine,
    Object.assign({}, ...families.map(({ workflows }) => workflows)),
  );
  const { server } = world;
  const ids = only ? [only] : Array.from({ length: count }, (_, at) => at + 1);
  const violations = [];

  async function hire() {
    const approvers = [];
    for (let at = 0; at < 4; at += 1) approvers.push(await server.person({ role: 'admin' }));

    return { approvers, clerk: await server.person({ role: 'clerk' }) };
  }

  async function lane() {
    let people = await hire();

    for (let id = ids.shift(); id && !violations.some(stopsAt); id = ids.shift()) {
      const luck = random.stream(`history ${id}`);
      const isRequest = id % 7 === 0;
      const drawn = isRequest ? drawRequest(luck) : families[id % families.length];
      const history = await (isRequest ? RequestHistory : RunHistory).begin(world, people, drawn, id, luck);

      try {
        await history.play(isRequest || (await server.idOf(drawn.name)));
      } catch (error) {
        const steps = Object.values(drawn.workflows ?? {}).flatMap((workflow) =>
          workflow.steps.map((step) => JSON.stringify(step)),
        );
        const path = history.run?.steps.map(
          ({ stepIndex, stepName, cancelled }) => `${stepIndex}:${stepName}${cancelled ? '×' : ''}`,
        );
        violations.push(
          [error.stack, `History ${id} of the seed ${seed}`, ...steps, path?.join(' ')].join('\n'),
        );
        people = await hire();
      }
      world.histories.delete(id);
    }
  }

  await Promise.all(Array.from({ length: SIDE_BY_SIDE }, lane));

  return violations;
}
