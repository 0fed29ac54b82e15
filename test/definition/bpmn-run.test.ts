import { expect, test } from 'vitest';
import { importBpmn } from '../../src/bpmn/index.ts';
import { startServer } from '../support/server.ts';
import { all, flows, sketch } from './bpmn-sketch.ts';

test('a server runs each task of an imported diagram once, and one branch ending leaves the other open', async () => {
  const xml = sketch([
    all('subProcess', 'u', all('task', 'a b')),
    all('inclusiveGateway', 'f j'),
    all('task', 'c d g h'),
    flows('s>u>f>c>j>g>e f>d>j u>h>e'),
  ]);
  const workflow = await importBpmn(xml, { collection: 'customers' });
  const server = await startServer({ workflows: { Sketch: workflow } });

  let run = await server.run('Sketch', 1);
  while (run.summary.question)
    run = await server.answer(run, { answer: run.summary.question.options?.at(-1) });

  const tasks = run.workflowHistory.filter(({ stepName, done }) => done && /^[abcdgh]$/.test(stepName));
  expect(run.runState).toBe('finished');
  expect(tasks.map(({ stepName }) => stepName).sort()).toEqual([...'abcdgh']);
});
