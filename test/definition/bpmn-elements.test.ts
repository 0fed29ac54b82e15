import { describe, expect, it } from 'vitest';
import { exportBpmn, importBpmn, listPools } from '../../src/bpmn/index.ts';
import { checkWorkflow } from '../../src/definition/check.ts';
import type { Workflow } from '../../src/definition/workflow.ts';
import { comparePaths } from './bpmn-paths.ts';
import { all, boundary, flows, lanes, sketch, TWO_POOLS, tasks, timer } from './bpmn-sketch.ts';
import { sampleContext } from './sample-context.ts';

const MESSAGE = '<messageEventDefinition messageRef="paid"/>';
const ERROR = '<errorEventDefinition/>';
const TERMINATE = '<terminateEventDefinition/>';

const and = (ids: string) => all('parallelGateway', ids);
const xor = (ids: string) => all('exclusiveGateway', ids);
const or = (ids: string) => all('inclusiveGateway', ids);
const wait = (id: string, trigger: string) => all('intermediateCatchEvent', id, trigger);
const inner = (id: string, ...body: string[]) =>
  all('subProcess', id, `<startEvent id="in"/>${body.join('')}`);

const CALLED = `<process id="called"><startEvent id="cs"/>${tasks('c')}${all('endEvent', 'ce')}${flows('cs>c>ce')}</process>`;

const read = (xml: string, pool?: string) => importBpmn(xml, { collection: 'customers', pool });
const errorsOf = (workflow: Workflow) =>
  checkWorkflow(workflow, { ...sampleContext, inboxes: ['Sales', 'Legal'] }).map(({ message }) => message);

const AS_DRAWN: Record<string, [body: string[], steps?: object[]]> = {
  'parallel gateways': [[and('f j'), tasks('a b'), flows('s>f>a>j>e f>b>j')]],
  'an empty branch': [[and('f j'), tasks('a'), flows('s>f>a>j>e f>j')]],
  'branches that join in stages': [[and('f j k'), tasks('a b c d'), flows('s>f>a>j>d>k>e f>b>j f>c>k')]],
  'two splits with one join': [[and('f g j'), tasks('a b c'), flows('s>f>a>j>e f>g>b>j g>c>j')]],
  'a gateway that joins and splits': [[and('f g j'), tasks('a b c d'), flows('s>f>a>g>c>j>e f>b>g>d>j')]],
  'a loop around a split': [[and('f j'), xor('m x'), tasks('a b'), flows('s>m>f>a>j>x>e f>b>j x>m')]],
  'branches with ends of their own': [[tasks('a b c'), all('endEvent', 'z'), flows('s>a>b>e a>c>z')]],
  'branches with one end, or none': [[and('f'), tasks('a b c'), flows('s>f>a>e f>b>e f>c')]],
  'a branch that ends by itself beside two that join': [
    [and('f j'), tasks('a b c'), flows('s>f>a>j>e f>b>j f>c')],
  ],
  'a branch that may end the run': [
    [and('f j'), xor('x'), tasks('a b'), all('endEvent', 'z', TERMINATE), flows('s>f>a>x>j>e f>b>j x>z')],
  ],
  'inclusive gateways': [[or('f j'), tasks('a b c d'), flows('s>f>?a>j>d>e f>?b>j f>?c>j')]],
  'an inclusive gateway with a default': [
    ['<inclusiveGateway id="f" default="f.c"/>', or('j'), tasks('a b c'), flows('s>f>?a>j>e f>?b>j f>c>j')],
    [{ id: 'f', options: ['C', 'wants a', 'wants b', 'wants a + wants b'].map((answer) => ({ answer })) }],
  ],
  'conditional flows out of a task': [[tasks('a b c'), flows('s>a>b>e a>?c')]],
  'timers, messages and signals': [
    [
      wait('t', timer('P1DT12H')),
      wait('u', '<timerEventDefinition><timeDate>2030-01-01T09:00:00Z</timeDate></timerEventDefinition>'),
      wait('m', MESSAGE),
      wait('g', '<signalEventDefinition/>'),
      all('intermediateThrowEvent', 'out', MESSAGE),
      flows('s>t>u>m>g>out>e'),
    ],
    [
      { id: 't', type: 'wait', for: '36h' },
      { id: 'u', type: 'wait', until: '2030-01-01T09:00:00Z' },
      { id: 'm', type: 'wait', event: 'Paid', key: '${{ record.id }}' },
      { id: 'g', type: 'wait', event: 'G' },
      { id: 'out', type: 'guideline', prompt: 'Send the message "Paid".' },
    ],
  ],
  'a message or a timer, whichever is first': [
    [
      all('eventBasedGateway', 'g'),
      wait('t', timer('PT2H')),
      wait('m', MESSAGE),
      tasks('a'),
      flows('s>g>t>a>e g>m>e'),
    ],
    [
      { id: 'g', type: 'wait', event: 'Paid', due: '2h', onOverdue: 't' },
      { id: 'm', mode: 'auto' },
      { id: 't', mode: 'auto' },
    ],
  ],
  'a timer and an error on a task': [
    [tasks('a b'), boundary('t', 'a', timer('P2D')), boundary('x', 'a', ERROR), flows('s>a>e t>b>a x>e')],
    [{ id: 'a', due: '2d', onOverdue: 't', onError: 'x', onDecline: 'x' }],
  ],
  'a sub-process with a split in it': [
    [inner('u', tasks('a b'), flows('in>a in>b')), tasks('c'), flows('s>u>c>e')],
  ],
  'a sub-process that fails or is terminated': [
    [
      inner('u', xor('x'), all('endEvent', 'y', ERROR), all('endEvent', 'z', TERMINATE), flows('in>x>y x>z')),
      boundary('oops', 'u', ERROR),
      tasks('a b'),
      flows('s>u>a>e oops>b>e'),
    ],
  ],
  'a call of a process in the file': [
    ['<callActivity id="u" calledElement="called"/>', tasks('a'), flows('s>u>a>e')],
  ],
  loops: [
    [
      tasks('a', '<standardLoopCharacteristics/>'),
      tasks('b', '<standardLoopCharacteristics testBefore="true"/>'),
      tasks('c2', '<multiInstanceLoopCharacteristics isSequential="true"/>'),
      flows('s>a>b>c2>e'),
    ],
  ],
  'several starts': [['<startEvent id="r"/>', tasks('a b'), flows('s>a>b>e r>b')]],
  lanes: [
    [lanes({ Sales: 'a d', Legal: 'b c1' }), tasks('a b c1 d'), flows('s>a>b>c1>d>e')],
    [
      { id: 'b-lane', type: 'escalation', inbox: 'Legal' },
      { id: 'd-lane', type: 'escalation', inbox: 'Sales' },
    ],
  ],
  'data objects and stores': [
    [
      '<dataObject id="o"/><dataObjectReference id="r" dataObjectRef="o"/><dataStoreReference id="d"/>',
      tasks('a'),
      flows('s>a>e'),
    ],
  ],
};

it.each(Object.entries(AS_DRAWN))('runs as drawn: %s', async (name, [body, steps = []]) => {
  const xml = sketch(body, name.includes('a call') ? CALLED : '');
  const workflow = await read(xml);

  expect(errorsOf(workflow)).toEqual([]);
  expect(await comparePaths(xml, 'p', workflow)).toEqual({ unvisited: [] });
  expect(
    steps.map((step) => workflow.steps.find(({ id }) => id === (step as { id: string }).id)),
  ).toMatchObject(steps);
  expect(await importBpmn(await exportBpmn(workflow))).toEqual(workflow);
});

it('the comparison of paths sees a lost branch and a new order', async () => {
  const xml = sketch([and('f j'), tasks('a b'), flows('s>f>a>j>e f>b>j')]);

  expect(await comparePaths(xml, 'p', await read(sketch([tasks('a b'), flows('s>a>b>e')])))).toEqual({
    onlyDrawn: ['b'],
  });
  expect(await comparePaths(xml, 'p', await read(xml.replaceAll('parallel', 'inclusive')))).toEqual({
    onlyImported: ['a', 'e'],
  });
});

it.each<[string, string[]]>([
  ['parallel gateway "J" waits for flows', [xor('x'), and('j'), tasks('a b'), flows('s>x>a>j>e x>b>j')]],
  ['parallel gateway "J" waits for flows', [or('x'), and('j'), tasks('a b'), flows('s>x>a>j>e x>b>j')]],
  [
    'parallel gateway "F" begins paths that run into each other',
    [and('f'), tasks('a b c'), flows('s>f>a>c>e f>b>c')],
  ],
  [
    'can stop at the end event "Z"',
    [and('f j'), xor('x'), tasks('b'), all('endEvent', 'z'), flows('s>f>x>j>e f>b>j x>z')],
  ],
  ['"F" has a branch that leads back', [and('f'), xor('m x'), tasks('a'), flows('s>m>f>x>e x>m f>a')]],
  [
    '"F" has branches in different lanes',
    [lanes({ Sales: 'a', Legal: 'b' }), and('f j'), tasks('a b'), flows('s>f>a>j>e f>b>j')],
  ],
  ['parallel gateway "J" waits for flows', [xor('x'), and('j'), tasks('a b'), flows('s>x>a>j>e a>b>j x>b')]],
  [
    'boundary event "B" undoes',
    [tasks('a'), boundary('b', 'a', '<compensateEventDefinition/>'), flows('s>a>e')],
  ],
  ['complex gateway "G"', [all('complexGateway', 'g'), tasks('a'), flows('s>g>a g>e')]],
  ['event based gateway "G"', [all('eventBasedGateway', 'g'), wait('m n', MESSAGE), flows('s>g>m>e g>n>e')]],
  ['intermediate catch event "T"', [wait('t', timer('P1M')), flows('s>t>e')]],
  ['boundary event "M" interrupts "A"', [tasks('a'), boundary('m', 'a', MESSAGE), flows('s>a>e m>e')]],
  [
    'boundary event "T" starts a path beside',
    [tasks('a'), boundary('t', 'a', timer('P1D'), false), flows('s>a>e t>e')],
  ],
  [
    'boundary event "T" interrupts "U"',
    [inner('u', tasks('a'), flows('in>a')), boundary('t', 'u', timer('P1D')), flows('s>u>e t>e')],
  ],
  [
    'end event "Z" breaks off',
    [inner('u', tasks('a'), all('endEvent', 'z', TERMINATE), flows('in>a in>z')), flows('s>u>e')],
  ],
  ['end event "Z" gives off an event (error)', [xor('x'), all('endEvent', 'z', ERROR), flows('s>x>e x>z')]],
  [
    'receive task "A" runs for many items at once',
    [all('receiveTask', 'a', '<multiInstanceLoopCharacteristics/>'), flows('s>a>e')],
  ],
  ['task "A" has one flow out of it, with the condition', [tasks('a'), flows('s>a>?e')]],
  ['start event "R" starts on an event (timer)', [all('startEvent', 'r', timer('P1D')), flows('s>e r>e')]],
  ['transaction "U"', [all('transaction', 'u', tasks('a')), flows('s>u>e')]],
  [
    'sub process (u) starts on an event',
    [`<subProcess id="u" triggeredByEvent="true">${tasks('a')}</subProcess>`, flows('s>e')],
  ],
])('marks what cannot run as drawn: %s', async (text, body) => {
  const workflow = await read(sketch(body));

  expect(workflow.steps.flatMap(({ unresolved = [] }) => unresolved)).toContainEqual(
    expect.stringContaining(text),
  );
  expect(errorsOf(workflow)).toContainEqual(expect.stringContaining(text));
});

it('follows a link, and calls another workflow by its name', async () => {
  const link = '<linkEventDefinition name="on"/>';
  const body = [
    all('intermediateThrowEvent', 'out', link),
    wait('back', link),
    all('callActivity', 'u'),
    flows('s>out back>u>e'),
  ];

  expect((await read(sketch(body))).steps).toMatchObject([
    { id: 'out', options: [{ next: 'back' }] },
    { id: 'back', options: [{ next: 'u' }] },
    { id: 'u', type: 'sub-workflow', workflow: 'U' },
    { id: 'e' },
  ]);
});

it('reads a process once for each call, up to the limit on steps', async () => {
  const call = (id: string, callee: string) => `<callActivity id="${id}" calledElement="${callee}"/>`;
  const twice = await read(sketch([call('u', 'called'), call('v', 'called'), flows('s>u>v>e')], CALLED));
  const doubling = Array.from(
    { length: 40 },
    (_, n) => `<process id="q${n}">${call(`a${n}`, `q${n + 1}`)}${call(`b${n}`, `q${n + 1}`)}</process>`,
  );

  expect(errorsOf(twice)).toEqual([]);
  expect(twice.steps.filter(({ type }) => type === 'guideline').map(({ id }) => id)).toEqual(['c', 'c_2']);
  await expect(read(sketch([call('u', 'q0'), flows('s>u>e')], doubling.join('')))).rejects.toThrow(
    'more than 500 steps',
  );
});

describe('several pools', () => {
  it('are listed without the empty ones, and one must be picked', async () => {
    expect(await listPools(TWO_POOLS)).toEqual([
      { id: 'q', name: 'Bank' },
      { id: 'p', name: 'Shop' },
    ]);
    await expect(read(TWO_POOLS)).rejects.toThrow(/several pools.*--pool.*"Bank" \(q\).*"Shop" \(p\)/s);
    await expect(read(TWO_POOLS, 'Buyer')).rejects.toThrow('no pool "Buyer" with steps');
  });

  it.each(['bank', 'BANK', 'q'])('%s picks one', async (pool) => {
    expect(await read(TWO_POOLS, pool)).toMatchObject({
      name: 'Bank',
      steps: [{ id: 'b', prompt: 'Receives "Invoice" from "A".' }, { type: 'end' }],
    });
  });
});

it('names each pool apart, and puts a title on one line', async () => {
  const xml = TWO_POOLS.replace('id="q"', 'id="q" name="Sketch"').replace(
    /(<task [^>]*name=")/g,
    '$1Line&#10;break ',
  );
  const workflows = await Promise.all((await listPools(xml)).map(({ id }) => read(xml, id)));

  expect(new Set(workflows.map(({ name }) => name)).size).toBe(2);
  expect(workflows[0].steps[0].title).toMatch(/^Line break /);
});

it('keeps the collection of an export, and gives the fallback to other diagrams', async () => {
  const own = await exportBpmn({ name: 'Own', collection: 'orders', steps: [{ id: 'end', type: 'end' }] });
  const options = { fallbackCollection: 'customers' };

  expect((await importBpmn(own, options)).collection).toBe('orders');
  expect((await importBpmn(sketch([flows('s>e')]), options)).collection).toBe('customers');
});
