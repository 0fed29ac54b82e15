import { expect, it } from 'vitest';
import { importBpmn } from '../../src/bpmn/index.ts';
import { checkWorkflow } from '../../src/definition/check.ts';
import { sampleContext } from './sample-context.ts';

const options = { collection: 'customers' };

function diagram(body: string, encoding = 'UTF-8'): string {
  return `<?xml version="1.0" encoding="${encoding}"?>
    <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" id="d">
      <process id="p" name="Onboarding"><startEvent id="start"/>${flow('start', 'a')}${body}</process>
    </definitions>`;
}

function flow(from: string, to: string, name = '', inner = ''): string {
  return `<sequenceFlow id="${from}-${to}" sourceRef="${from}" targetRef="${to}" name="${name}">${inner}</sequenceFlow>`;
}

it("turns another tool's tasks and gateways into steps for a person", async () => {
  const xml = diagram(`
    <laneSet><lane name="Compliance"><flowNodeRef>a</flowNodeRef></lane></laneSet>
    <endEvent id="done" name="Done"/>
    <userTask id="a" name="Check \${{ x }}"><documentation>Look closely.</documentation></userTask>
    <exclusiveGateway id="g" name="Fine?"/>
    <task id="b" name="Call &#128512;"/>
    ${flow('a', 'g')}${flow('g', 'done', 'Yes', '<conditionExpression>score &lt; 5</conditionExpression>')}
    ${flow('g', 'b')}
    <textAnnotation id="n"><text>By phone</text></textAnnotation>
    <association id="as" sourceRef="b" targetRef="n"/>`);
  const workflow = await importBpmn(xml, options);

  expect(checkWorkflow(workflow, sampleContext)).toEqual([]);
  expect(workflow).toEqual({
    name: 'Onboarding',
    collection: 'customers',
    steps: [
      {
        id: 'a',
        type: 'guideline',
        title: "Check ${{ '${{' }} x }}",
        prompt: 'Look closely.\n\nLane: Compliance',
      },
      {
        id: 'g',
        type: 'condition',
        mode: 'manual',
        title: 'Fine?',
        prompt: 'Yes: score < 5',
        options: [
          { answer: 'Yes', next: 'done' },
          { answer: 'Call 😀', next: 'b' },
        ],
      },
      { id: 'b', type: 'guideline', title: 'Call 😀', prompt: 'By phone', next: 'end' },
      { id: 'done', type: 'end', title: 'Done' },
      { id: 'end', type: 'end' },
    ],
  });
});

it.each([
  ['ISO-8859-1', 'latin1', ''],
  ['UTF-16', 'utf16le', '\uFEFF'],
  ['UTF-8', 'utf8', '\uFEFF'],
] as const)('reads a file in %s', async (declared, encoding, mark) => {
  const bytes = Buffer.from(mark + diagram('<task id="a" name="Vérifier"/>', declared), encoding);

  expect((await importBpmn(bytes, options)).steps[0]?.title).toBe('Vérifier');
});

it.each([
  [diagram('<parallelGateway id="a" name="Both"/>'), 'parallelGateway "Both" (a)'],
  [
    diagram(
      '<intermediateThrowEvent id="a" name="On"><linkEventDefinition name="x"/></intermediateThrowEvent>',
    ),
    'intermediateThrowEvent "On" (a), which must lead to exactly one link',
  ],
  [
    diagram(
      `<inclusiveGateway id="a" name="Any"/>${[...'bcefgh'].map((id) => `<task id="${id}"/>${flow('a', id)}`).join('')}`,
    ),
    'inclusiveGateway "Any" (a), with more than 5 flows',
  ],
  [
    diagram(`<task id="a"/>${Array.from({ length: 5000 }, (_, index) => `<task id="t${index}"/>`).join('')}`),
    'more than 500 steps',
  ],
  [
    diagram(
      `<task id="a"/>${Array.from({ length: 21 }, (_, n) => `<task id="t${n}"/>${flow('a', `t${n}`)}`).join('')}`,
    ),
    'task (a), which begins more than 20 paths',
  ],
  [diagram('<task id="b"/>'), 'sequenceFlow (start-a), which does not join two steps'],
  [diagram('<task id="a"/><taks id="b"/>'), 'taks'],
  [diagram(`<task id="a"/><task id="${'b'.repeat(101)}"/>`), 'does not fit a workflow'],
  [Buffer.from(diagram('<task id="a" name="é"/>'), 'latin1'), 'cannot be read as UTF-8'],
  ['name: not XML', 'not valid BPMN'],
  [diagram('<task id="a" name="x" name="y"/>'), 'line 3: attribute <name> already defined'],
  ['', 'not valid BPMN'],
  ['<!DOCTYPE a [<!ENTITY b "c">]><a/>', 'DOCTYPE'],
  ['<a b="/>">'.repeat(1000), 'nested more than 50'],
  [' '.repeat(5_000_001), 'larger than 5,000,000'],
])('refuses what it cannot import (%#)', async (xml, message) => {
  await expect(importBpmn(xml, options)).rejects.toMatchObject({
    name: 'CountersignError',
    message: expect.stringContaining(message),
  });
});

it("passes over another tool's extensions", async () => {
  const task = `<userTask id="a" xmlns:tool="urn:tool" tool:assignee="ana" xml:lang="en">
    <extensionElements><tool:form key="f"><tool:field>text</tool:field></tool:form></extensionElements>
  </userTask>`;

  expect((await importBpmn(diagram(task), options)).steps[0]).toEqual({ id: 'a', type: 'guideline' });
});

it('passes over them outside `extensionElements` too, and keeps the text of formatted documentation', async () => {
  const task = `<tool:view xmlns:tool="urn:tool" of="a > b">text<!-- <b> --><task id="no"/></tool:view>
    <task id="a"><documentation>Look <b xmlns="http://www.w3.org/1999/xhtml">closely<br/></b>.</documentation></task>`;

  expect((await importBpmn(diagram(task), options)).steps).toEqual([
    { id: 'a', type: 'guideline', prompt: 'Look closely.' },
    { id: 'end', type: 'end' },
  ]);
});

it('asks for a collection', async () => {
  await expect(importBpmn(diagram('<task id="a"/>'), {})).rejects.toThrow('--collection');
});
