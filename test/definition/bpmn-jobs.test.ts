import { expect, test } from 'vitest';
import { exportBpmn, importBpmn } from '../../src/bpmn/index.ts';
import { type Element, moddle } from '../../src/bpmn/model.ts';
import { parseWorkflow } from '../../src/definition/yaml.ts';

const { workflow } = parseWorkflow(`
name: Onboard
steps:
  - { id: checks, type: parallel, branches: [legal, inner], next: pause }
  - id: legal
    type: condition
    mode: manual
    options: [{ answer: Fine, next: pause }, { answer: Risky, next: pause }, { answer: Never, next: rejected }]
  - { id: inner, type: parallel, branches: [call, verdict], next: pause }
  - { id: call, type: http, connector: crm, path: /check, onError: rejected, next: pause }
  - { id: verdict, type: wait, event: kyc-result, key: 1 }
  - { id: pause, type: wait, for: 3d }
  - { id: paid, type: wait, event: payment, key: 1, due: 2d, onOverdue: done }
  - { id: orders, type: query, collection: orders }
  - { id: remind, type: for-each, in: orders, workflow: Remind }
  - { id: done, type: end }
  - { id: rejected, type: end }
`);

async function drawn(definition = workflow) {
  const xml = await exportBpmn(definition);
  const { rootElement, warnings } = await moddle.fromXML(xml);
  const all = rootElement.rootElements[0].flowElements;
  const find = (id: string): Element => all.find((each) => each.id === id);
  const imported = async () => importBpmn((await moddle.toXML(rootElement)).xml);

  return { xml, warnings, all, find, imported };
}

const sourcesOf = ({ incoming }: Element) => incoming.map(({ sourceRef }) => sourceRef.id).sort();

test('each kind has its own element, and comes back as it was', async () => {
  const { xml, warnings, all, find, imported } = await drawn();

  expect(warnings).toEqual([]);
  expect(all.filter(({ id }) => !xml.includes(`bpmnElement="${id}"`))).toEqual([]);
  expect(find('checks').$type).toBe('bpmn:ParallelGateway');
  expect(find('pause').eventDefinitions[0].timeDuration.body).toBe('P3D');
  expect(find('verdict').eventDefinitions[0].messageRef.name).toBe('kyc-result');
  expect([find('paid').$type, find('paid').messageRef.name]).toEqual(['bpmn:ReceiveTask', 'payment']);
  expect(find('remind').loopCharacteristics.$type).toBe('bpmn:MultiInstanceLoopCharacteristics');
  expect(find('Error').attachedToRef.id).toBe('call');
  expect(find('Error').eventDefinitions[0].$type).toBe('bpmn:ErrorEventDefinition');
  expect(find('rejected').eventDefinitions[0].$type).toBe('bpmn:TerminateEventDefinition');
  expect(find('done').eventDefinitions).toBeUndefined();
  expect(await imported()).toEqual(workflow);
});

test('a join waits for one flow from each branch', async () => {
  const { find } = await drawn();

  expect(sourcesOf(find('Join'))).toEqual(['call', 'verdict']);
  expect(sourcesOf(find('Merge'))).toEqual(['legal', 'legal']);
  expect(sourcesOf(find('Join_2'))).toEqual(['Join', 'Merge']);
  expect(sourcesOf(find('pause'))).toEqual(['Join_2']);
});

test('a time, a message and a branch that are edited in a modeler are kept', async () => {
  const { all, find, imported } = await drawn();
  const credit = moddle.create('bpmn:Task', { id: 'credit' });

  find('pause').eventDefinitions[0].timeDuration.body = 'PT90M';
  find('verdict').eventDefinitions[0].messageRef.name = 'verdict';
  all.push(
    credit,
    moddle.create('bpmn:SequenceFlow', { id: 'in', sourceRef: find('checks'), targetRef: credit }),
    moddle.create('bpmn:SequenceFlow', { id: 'out', sourceRef: credit, targetRef: find('Join_2') }),
  );

  expect((await imported()).steps).toEqual(
    expect.arrayContaining([
      { id: 'checks', type: 'parallel', branches: ['legal', 'inner', 'credit'], next: 'pause' },
      { id: 'credit', type: 'guideline', next: 'pause' },
      { id: 'pause', type: 'wait', for: '90m' },
      { id: 'verdict', type: 'wait', event: 'verdict', key: 1 },
    ]),
  );
});

test('a duration that a workflow cannot have is refused', async () => {
  const { find, imported } = await drawn();
  find('pause').eventDefinitions[0].timeDuration.body = 'P1M';

  await expect(imported()).rejects.toThrow('such as P3D or PT2H');
});

test('a join that leads nowhere is refused', async () => {
  const { all, find, imported } = await drawn();
  all.splice(all.indexOf(find('Join_2').outgoing[0]), 1);

  await expect(imported()).rejects.toThrow('must lead on to one step');
});

test('the way out of an unmet requirement comes back, and follows its flow in a modeler', async () => {
  const require = { that: 'record.risk < 50', message: 'Too risky', otherwise: 'refused' };
  const steps = [
    { id: 'pay', type: 'update-data', set: { note: 'Paid' }, require, onError: 'failed' },
    ...['done', 'refused', 'failed'].map((id) => ({ id, type: 'end' })),
  ];
  const { all, find, imported } = await drawn({ name: 'Pay', collection: 'customers', steps });
  const flow = all.find(({ name }) => name === 'Refused');
  expect((await imported()).steps).toEqual(steps);

  flow.targetRef = find('failed');
  expect((await imported()).steps[0].require).toEqual({ ...require, otherwise: 'failed' });

  all.splice(all.indexOf(flow), 1);
  expect((await imported()).steps[0].require).toEqual({ ...require, otherwise: undefined });
});
