import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { exportBpmn, importBpmn } from '../../src/bpmn/index.ts';
import { type Element, moddle } from '../../src/bpmn/model.ts';
import { layoutWorkflow } from '../../src/definition/layout.ts';
import { MAX_STEPS_PER_WORKFLOW, type Step, type Workflow } from '../../src/definition/workflow.ts';
import { parseWorkflow, workflowToYaml } from '../../src/definition/yaml.ts';
import { randomWorkflow } from './random-workflow.ts';

const kyc = parseWorkflow(readFileSync('examples/demo/workflows/kyc-review.yaml', 'utf8'))
  .workflow as Workflow;

/** Changes the export with the library that modelers are built on, and imports the result. */
async function edited(change: (find: (name: string) => Element, all: Element[]) => void): Promise<Workflow> {
  const { rootElement } = await moddle.fromXML(await exportBpmn(kyc));
  const elements = rootElement.rootElements?.[0]?.flowElements ?? [];
  change((name) => elements.find((each) => each.id === name || each.name === name) as Element, elements);

  return importBpmn((await moddle.toXML(rootElement)).xml, {});
}

function stepIn(workflow: Workflow, id: string): Step | undefined {
  return workflow.steps.find((step) => step.id === id);
}

it('takes any workflow from YAML to BPMN and back with nothing lost', async () => {
  await fc.assert(
    fc.asyncProperty(randomWorkflow, async (workflow) => {
      const xml = await exportBpmn(parseWorkflow(workflowToYaml(workflow)).workflow as Workflow);
      const imported = await importBpmn(new TextEncoder().encode(xml), {});

      expect(xml).not.toMatch(/NaN|(?!\n)\p{Cc}/u);
      expect(parseWorkflow(workflowToYaml(imported)).workflow).toEqual(workflow);
    }),
    { seed: 5, numRuns: 60 },
  );
});

it('takes the longest workflow there and back', async () => {
  const steps = Array.from(
    { length: MAX_STEPS_PER_WORKFLOW },
    (_, index): Step => ({
      id: `s${index}`,
      type: index === MAX_STEPS_PER_WORKFLOW - 1 ? 'end' : 'guideline',
    }),
  );
  const workflow = { name: 'Long', collection: 'customers', steps };

  expect(await importBpmn(await exportBpmn(workflow), {})).toEqual(workflow);
});

it('draws every element, in a file that reads without warnings', async () => {
  const xml = await exportBpmn(kyc);
  const { rootElement, warnings } = await moddle.fromXML(xml);
  const ids = rootElement.rootElements?.[0]?.flowElements?.map(({ id }) => id) ?? [];

  expect(warnings).toEqual([]);
  expect(ids).toEqual(expect.arrayContaining(kyc.steps.map(({ id }) => id)));
  expect(ids.filter((id) => !xml.includes(`bpmnElement="${id}"`))).toEqual([]);
});

it('lays steps out along their flows, in either direction', () => {
  for (const [direction, axis, extent] of [
    ['LR', 'x', 'width'],
    ['TB', 'y', 'height'],
  ] as const) {
    const { steps, routes } = layoutWorkflow(kyc, { direction, sizeOf: () => ({ width: 120, height: 80 }) });

    expect(routes).toHaveLength(7);
    for (const { from, to } of routes) {
      const farSide = Number(steps.get(from)?.[axis]) + Number(steps.get(from)?.[extent]);
      expect(steps.get(to)?.[axis]).toBeGreaterThan(farSide);
    }
  }
});

it('refuses to draw a link that leads nowhere', async () => {
  const steps: Step[] = [{ id: 'a', type: 'guideline', next: 'gone' }];

  await expect(exportBpmn({ ...kyc, steps })).rejects.toThrow('"a" leads to an unknown step');
});

describe('an export edited in a modeler', () => {
  it('keeps a new name, answer and condition', async () => {
    const workflow = await edited((find) => {
      find('approve').name = 'Verify';
      find('High').conditionExpression = moddle.create('bpmn:FormalExpression', { body: 'true' });
      find('High').name = 'Risky';
    });

    expect(stepIn(workflow, 'approve')).toEqual({ ...stepIn(kyc, 'approve'), title: 'Verify' });
    expect(stepIn(workflow, 'risk')).toMatchObject({
      options: [{ answer: 'Risky', when: 'true', next: 'review' }, { answer: 'Low' }],
    });
  });

  it('keeps a rewired flow and a new task', async () => {
    const workflow = await edited((find, all) => {
      const call = moddle.create('bpmn:Task', { id: 'call', name: 'Call them' });
      all.push(
        call,
        moddle.create('bpmn:SequenceFlow', { id: 'f', sourceRef: call, targetRef: find('reject') }),
      );
      find('Reject').targetRef = call;
      Object.assign(all.find(({ sourceRef }) => sourceRef?.id === 'profile') ?? {}, {
        targetRef: find('review'),
      });
    });

    expect(stepIn(workflow, 'profile')?.next).toBe('review');
    expect(stepIn(workflow, 'review')).toMatchObject({ options: [{ next: 'approve' }, { next: 'call' }] });
    expect(stepIn(workflow, 'call')).toEqual({
      id: 'call',
      type: 'guideline',
      title: 'Call them',
      next: 'reject',
    });
  });

  it('keeps a deleted option, and the order of steps however the file orders them', async () => {
    const workflow = await edited((find, all) => {
      all.splice(all.indexOf(find('Reject')), 1);
      all.reverse();
    });

    expect(workflow.steps.map(({ id }) => id)).toEqual(kyc.steps.map(({ id }) => id));
    expect(stepIn(workflow, 'review')).toMatchObject({ options: [{ answer: 'Approve' }] });
  });
});
