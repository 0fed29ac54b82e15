import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { exportBpmn, importBpmn, listPools } from '../../src/bpmn/index.ts';
import { checkWorkflow } from '../../src/definition/check.ts';
import { comparePaths } from './bpmn-paths.ts';
import { sampleContext } from './sample-context.ts';

const REFERENCE_MODELS = '../shared/data/bpmn';

describe.skipIf(!existsSync(REFERENCE_MODELS))(
  `the BPMN MIWG reference models, read from ${REFERENCE_MODELS}`,
  () => {
    it.each<[name: string, pool: number, inboxes: string[], unresolved: string[]]>([
      ['A.1.0', 0, [], []],
      ['A.2.0', 0, [], []],
      ['A.2.1', 0, [], []],
      ['A.3.0', 0, [], ['Non-Interrupting Message']],
      ['A.4.0', 0, [], []],
      ['A.4.0', 1, ['Lane 2'], ['task "Task 3"']],
      ['C.1.1', 0, [], []],
      [
        'C.5.0',
        0,
        ['Corporate Account Manager', 'Head of Market Service', 'Private Customer Account Manager'],
        [],
      ],
      ['C.7.0', 0, ['Hiring manager', 'Recruitment'], []],
      ['C.8.1', 0, [], []],
      ['C.9.1', 0, [], ['boundary event "daily"']],
    ])('%s, pool %i, has the paths that are drawn', async (name, index, inboxes, unresolved) => {
      const bytes = readFileSync(`${REFERENCE_MODELS}/${name}.bpmn`);
      const pools = await listPools(bytes);
      const pool = pools[index]?.id ?? '';
      const workflow = await importBpmn(bytes, {
        collection: 'customers',
        pool: pools.length > 1 ? pool : undefined,
      });
      const handovers = workflow.steps.flatMap((step) => (step.type === 'escalation' ? step.inbox : []));

      expect(pools).toHaveLength(name === 'A.4.0' ? 2 : 1);
      expect(await comparePaths(bytes.toString(), pool, workflow)).toEqual({ unvisited: [] });
      expect([...new Set(handovers)].sort()).toEqual(inboxes);
      expect(checkWorkflow(workflow, { ...sampleContext, inboxes }).map(({ message }) => message)).toEqual(
        unresolved.map((text) => expect.stringContaining(text)),
      );
      expect(checkWorkflow(workflow, sampleContext)).toHaveLength(unresolved.length + inboxes.length);
      expect(await importBpmn(await exportBpmn(workflow))).toEqual(workflow);
    });
  },
);
