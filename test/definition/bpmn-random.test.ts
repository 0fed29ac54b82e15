import fc from 'fast-check';
import { expect, it } from 'vitest';
import { importBpmn } from '../../src/bpmn/index.ts';
import { checkWorkflow } from '../../src/definition/check.ts';
import { comparePaths } from './bpmn-paths.ts';
import { all, flows, sketch } from './bpmn-sketch.ts';
import { sampleContext } from './sample-context.ts';

const KINDS = ['task', 'task', 'exclusiveGateway', 'parallelGateway', 'inclusiveGateway'];

const node = fc.record({
  kind: fc.constantFrom(...KINDS),
  jumps: fc.array(fc.constantFrom(1, 1, 1, 2, 2, 2, 3, 3, 4, -1), { minLength: 1, maxLength: 2 }),
});

/** Nodes in a row, each with flows to some that are near it. Many such diagrams make no sense. */
const diagram = fc.array(node, { minLength: 3, maxLength: 7 }).map((nodes) => {
  const links = new Set<string>();
  const reached = new Set([0]);
  const idOf = (index: number): string => (index < nodes.length ? `n${index}` : 'e');

  for (const from of reached) {
    for (const to of nodes[from]?.jumps.map((jump) => Math.abs(from + jump)) ?? []) {
      links.add(`${idOf(from)}>${idOf(to)}`);
      reached.add(to);
    }
  }

  const elements = nodes.flatMap(({ kind }, index) => (reached.has(index) ? all(kind, idOf(index)) : []));

  return sketch([...elements, flows(['s>n0', ...links].join(' '))]);
});

it('a diagram that imports with no error has exactly the paths that are drawn', async () => {
  let withBranches = 0;

  await fc.assert(
    fc.asyncProperty(diagram, async (xml) => {
      const workflow = await importBpmn(xml, { collection: 'customers' });
      if (checkWorkflow(workflow, sampleContext).length > 0) return;

      withBranches += Number(workflow.steps.some(({ type }) => type === 'parallel'));
      expect(await comparePaths(xml, 'p', workflow)).toEqual({ unvisited: [] });
    }),
    { seed: 19, numRuns: 500 },
  );

  expect(withBranches).toBeGreaterThan(50);
});
