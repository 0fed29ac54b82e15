import { expect, test } from 'vitest';
import { z } from 'zod';
import { OPERATIONS } from '../../src/operations/registry.ts';
import { activityCsv } from '../../src/operations/views/activity-csv.ts';
import { lastEntry, startServer } from '../support/server.ts';
import { ACTIONS, MARKERS, SETTINGS, SQL, startServices } from './company.ts';
import { generateWorkflows, seeded } from './workflows.ts';

const SEED = Number(process.env.SEED ?? 1);
const { hidden, masked, ofRole, outOfScope } = MARKERS;

/** Each has the level that reaches every operation, so only the role and the door keep anything back. */
const CALLERS = [
  { role: 'support', kind: 'api', forbidden: [hidden, masked, ofRole] },
  { role: 'local', kind: 'api', forbidden: [hidden, masked, outOfScope] },
  { role: 'admin', kind: 'assistant', forbidden: [hidden, masked] },
];

/** Operations that show records, and so prove nothing unless they have answered. */
const MUST_ANSWER = [
  ...[
    'list',
    'listRelated',
    'getRecord',
    'aggregate',
    'update',
    'getActionForm',
    'executeAction',
    'proposeChange',
  ],
  ...[
    'getRunDetail',
    'getWorkflowRun',
    'listRuns',
    'listTasks',
    'listApprovals',
    'getApproval',
    'listActivity',
  ],
  ...['listRecordChanges', 'previewRun', 'previewWorkflow', 'previewDraft', 'triggerWorkflow', 'answerRun'],
];

/** By the name of an input's key, the values to try. */
function choicesFor({ path }, { workflowIds, runIds, workflows }) {
  const byPath = { '/api/runs/': runIds, '/api/approvals/': [1, 2], '/workflows/': workflowIds };
  const ids = Object.entries(byPath).find(([part]) => path.includes(part))?.[1] ?? [0];

  return {
    id: ids,
    runId: runIds,
    workflowId: workflowIds,
    approvalRequestId: [1, 2],
    collectionName: ['customers', 'customers', 'cards', 'accounts'],
    recordId: ['1', '1', '2'],
    parentRecordId: ['1', '2'],
    recordIds: [['1'], ['2']],
    relationName: ['cards', 'customer'],
    actionName: ['tell'],
    name: ['reviews'],
    attributes: [{ status: 'seen' }],
    writes: [
      [{ update: 'customers', id: '1', increment: { salary: 1 } }],
      [{ delete: 'customers', id: '1' }],
    ],
    measures: [[{ operation: 'count' }], [{ operation: 'max', field: 'iban' }]],
    stepIndex: [0],
    decision: ['reject'],
    reason: ['A sample reason'],
    definition: Object.entries(workflows).map(([name, workflow]) => ({ name, ...workflow })),
    // These are given half of the time.
    fields: [undefined, ['iban', 'email'], ['pan', 'customer:iban']],
    groupBy: [undefined, [{ field: 'email' }]],
    values: [undefined, { to: 'nobody' }],
    script: [undefined, []],
    confirm: [false, true, undefined],
  };
}

/** One input for each value of the key with the most choices, made from the operation's own declaration. */
function inputsFor(operation, world, below) {
  const { properties = {}, required = [] } = z.toJSONSchema(operation.input, {
    io: 'input',
    unrepresentable: 'any',
  });
  const choices = choicesFor(operation, world);
  const isList = operation.method === 'GET' && !operation.path.includes(':');
  const isWanted = (key) =>
    required.includes(key) ||
    (!isList && (key === 'recordId' || key === 'recordIds')) ||
    choices[key]?.includes(undefined);
  const keys = Object.keys(properties).filter((key) => choices[key] && isWanted(key));
  const [longest] = keys.toSorted((one, other) => choices[other].length - choices[one].length);
  const count = Math.max(choices[longest]?.length ?? 1, keys.length > 1 ? 12 : 1);

  const drawn = Array.from({ length: count }, (_, at) =>
    Object.fromEntries(
      keys.map((key) => [key, choices[key][(key === longest ? at : below(99)) % choices[key].length]]),
    ),
  );

  // With the first choice of every key, an answer does not depend on the draw.
  return [...drawn, Object.fromEntries(keys.map((key) => [key, choices[key][0]]))];
}

function send(client, { method, path }, input) {
  const rest = new Map(Object.entries(input).filter(([, value]) => value !== undefined));
  const filled = path.replace(/:(\w+)/g, (_, name) => {
    rest.delete(name);

    return encodeURIComponent(input[name] ?? '0');
  });
  const query = [...rest].map(([name, value]) => [
    name,
    typeof value === 'string' ? value : JSON.stringify(value),
  ]);

  return method === 'GET'
    ? client.get(`${filled}?${new URLSearchParams(query)}`)
    : client.send(method, filled, Object.fromEntries(rest));
}

/** Where a marker was seen that may not be, and which operations have answered. */
async function findLeaks({
  collections = SETTINGS.collections,
  callers = CALLERS,
  operations = OPERATIONS,
} = {}) {
  const { heard, settings } = await startServices();
  const workflows = generateWorkflows(SEED);
  const server = await startServer({
    sql: SQL,
    workflows,
    settings: { ...settings, collections },
    files: { 'actions.mjs': ACTIONS },
  });
  const workflowIds = await Promise.all(Object.keys(workflows).map(server.idOf));
  const leaks = new Set<string>();
  const answered = new Set<string>();
  const below = seeded(SEED);

  function search(place: string, text: string, markers: string[]) {
    const found = text.match(new RegExp(`.{0,60}(${markers.join('|')}).{0,20}`, 'i'));
    if (found) leaks.add(`${place}: ${found[0]}`);
  }

  const starter = await server.admin.withToken('assistant');
  const runIds = [];
  for (const [at, workflowId] of workflowIds.entries()) {
    for (const recordId of at % 3 === 0 ? ['1', '2'] : ['1']) {
      const started = await send(
        starter,
        OPERATIONS.find(({ name }) => name === 'triggerWorkflow'),
        { workflowId, recordId },
      );
      expect(started.status, started.text).toBeLessThan(300);
      runIds.push((await server.settled(started.body.runId)).id);
    }
  }
  // One that is put again shows what has changed.
  server.shop.exec(
    `update customers set iban = iban || '1', email = email || '1', memo = memo || '1'; update cards set pan = pan || '1'`,
  );
  for (const run of await Promise.all(runIds.map(server.settled))) {
    const { executionType } = lastEntry(run).stepDefinition;
    const { question } = run.summary;
    if (question && !question.options && executionType === 'automated-with-confirmation')
      await server.answer(run, { confirm: true });
  }

  const clients = [];
  for (const { role, kind, forbidden } of callers) {
    const person = await server.person({ level: 'admin', role });
    clients.push({ name: `${role} ${kind}`, client: await person.withToken(kind), forbidden });
  }

  async function atItsStep(input) {
    const runId = input.runId ?? input.id;
    if (!('stepIndex' in input) || !runIds.includes(runId)) return input;

    return { ...input, stepIndex: lastEntry(await server.settled(runId)).stepIndex };
  }

  // What only reads comes before and after what writes, and what removes records comes last of that.
  const reads = operations.filter(({ method, name }) => method === 'GET' || name.startsWith('preview'));
  const isLast = ({ name }) => Number(/delete|abort|archive/i.test(name));
  const writes = operations
    .filter((each) => !reads.includes(each))
    .sort((one, other) => isLast(one) - isLast(other));
  const rereads = reads.filter(({ path }) => /activity|changes|approvals|detail/.test(path));

  for (const operation of [...reads, ...writes, ...rereads]) {
    const inputs = inputsFor(operation, { workflowIds, runIds, workflows }, below);

    for (const { name, client, forbidden } of clients) {
      for (const input of inputs) {
        const { status, text, body } = await send(client, operation, await atItsStep(input));
        if (status < 300) answered.add(operation.name);

        expect(status, `${operation.name} ${text}`).not.toBe(500);
        search(`${operation.name} for ${name}`, text, forbidden);
        if (operation.name === 'listActivity' && body.items)
          search('the CSV', activityCsv(body.items), forbidden);
        if (status === 403 && name.endsWith('assistant') && typeof operation.access === 'string') break;
      }
    }
  }

  search('the model', heard.model.join(), [hidden, masked]);
  search('a notice', heard.chat.join(), Object.values(MARKERS));
  search("the server's log", JSON.stringify(server.logs), Object.values(MARKERS));

  return { leaks: [...leaks], answered: [...answered], heard };
}

test(`no marker leaves where it may not, through any operation (SEED=${SEED})`, async () => {
  const { leaks, answered, heard } = await findLeaks();

  expect(leaks).toEqual([]);
  expect(answered).toEqual(expect.arrayContaining(MUST_ANSWER));
  expect(heard.service.join()).toMatch(/zq/i);
  expect(heard.model.length).toBeGreaterThan(0);
  expect(heard.chat.length).toBeGreaterThan(0);
}, 120_000);

test('markers are found once a mask is taken out', async () => {
  const operations = OPERATIONS.filter(({ name }) => ['list', 'getRunDetail'].includes(name));
  const { leaks } = await findLeaks({
    collections: { ...SETTINGS.collections, cards: {} },
    callers: CALLERS.slice(0, 1),
    operations,
  });

  expect(new Set(leaks.map((leak) => leak.split(' ')[0]))).toContain('getRunDetail');
});
