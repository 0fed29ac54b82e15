import { expect, test } from 'vitest';
import { flows, lanes, sketch, tasks } from '../definition/bpmn-sketch.ts';
import { countersign } from '../support/command.ts';
import { createProject } from '../support/server.ts';

const DIAGRAM = sketch([
  lanes({ Sales: 'a c', 'Legal team': 'b d' }),
  tasks('a b c d'),
  flows('s>a>b>c>d>e'),
]);

function setUp() {
  const { dir } = createProject({ files: { 'lanes.bpmn': DIAGRAM } });
  const run = (...words: string[]) => countersign([...words, '--dir', dir]);
  const take = (...given: string[]) =>
    run(
      'workflow',
      'import',
      `${dir}/lanes.bpmn`,
      '--collection',
      'customers',
      ...given.flatMap((lane) => ['--lane', lane]),
    );

  return { run, take };
}

test('a diagram whose lanes are given inboxes passes check untouched', async () => {
  const { run, take } = setUp();

  expect((await take('Legal team')).stderr).toContain('LANE=INBOX');
  expect((await take('legal team=reviews')).stderr).toContain('Did you mean "Legal team"?');
  expect((await take('Legal team = payments', 'Sales=reviews')).code).toBe(0);
  expect((await run('check')).code).toBe(0);
});

test('a lane with no inbox is reported once', async () => {
  const { run, take } = setUp();
  await take('Sales=reviews');
  const { stdout, stderr } = await run('check');

  expect((stdout + stderr).match(/Unknown inbox.*?it\./g)).toEqual([
    'Unknown inbox "Legal team". 2 steps hand over to it.',
  ]);
});
