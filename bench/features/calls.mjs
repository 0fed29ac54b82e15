// What is timed, by interface. A feature is a function, or a pair of which only the second is timed.
import { launch } from '../rig/processes.mjs';
import { WORKFLOW_ID } from '../rig/project.mjs';
import { range } from './company.mjs';

const waitSeconds = 55;
const orders = { collectionName: 'orders' };
const lineIds = ({ sizes }) => range(sizes.lines).map(String);
const firstWaiting = ({ sizes }) => sizes.runs + 1;

async function finish({ tool, workflows }, name, recordId) {
  const run = await tool('triggerWorkflow', { workflowId: workflows[name].id, recordId, waitSeconds });
  if (run.runState !== 'finished') throw new Error(`${name} is ${JSON.stringify(run)}`);

  return run;
}

function runOfEach(company) {
  company.each ??= finish(company, 'Each');

  return company.each;
}

let proposals = 0;

/** The same writes again would be the same request. */
function proposeRestock(company) {
  const increment = { stock: ++proposals };
  const writes = lineIds(company).map((id) => ({ update: 'lines', id, increment }));

  return company.tool('proposeChange', { writes, reason: 'Restock' });
}

async function draftOfLong({ http, workflows }, round) {
  const name = `Draft ${round} ${performance.now()}`;
  const { id, revision } = await http('POST', '/editor/workflows', { name, collection: 'orders' });
  const definition = { name, collection: 'orders', steps: workflows.Long.steps };

  return http('PUT', `/editor/workflows/${id}`, { revision, definition });
}

function parkReviews({ tool, workflows, freshOrders }, count) {
  return tool('triggerWorkflowBatch', {
    workflowId: workflows.Review.id,
    recordIds: freshOrders(count),
    waitSeconds,
  });
}

export const MCP = {
  getOverview: ({ tool }) => tool('getOverview'),
  listWorkflows: ({ tool }) => tool('listWorkflows'),
  describeWorkflow: ({ tool, workflows }) => tool('describeWorkflow', { workflowId: workflows.Long.id }),
  'list, a page': ({ tool }) => tool('list', orders),
  'list, a search': ({ tool }) => tool('list', { ...orders, search: 'nowhere' }),
  listRelated: ({ tool }) =>
    tool('listRelated', { collectionName: 'customers', parentRecordId: '7', relationName: 'orders' }),
  aggregate: ({ tool }) =>
    tool('aggregate', {
      ...orders,
      measures: [{ operation: 'sum', field: 'total' }],
      groupBy: [{ field: 'checks' }],
    }),
  update: ({ tool }, round) =>
    tool('update', { collectionName: 'customers', recordId: '1', attributes: { name: `Name ${round}` } }),
  'executeAction, on half the lines': (company) =>
    company.tool('executeAction', {
      collectionName: 'lines',
      actionName: 'touch',
      recordIds: lineIds(company).slice(company.sizes.lines / 2),
    }),
  'previewWorkflow, of the steps': ({ tool, workflows }) =>
    tool('previewWorkflow', { workflowId: workflows.Long.id, recordId: '1' }),
  'a run of the steps': (company) => finish(company, 'Long', '1'),
  'a change of the lines': (company) => finish(company, 'Restock'),
  'a for-each of the lines': (company) => finish(company, 'Each'),
  'a batch of the lines': (company) =>
    company.tool('triggerWorkflowBatch', {
      workflowId: company.workflows.Count.id,
      recordIds: lineIds(company),
      waitSeconds,
    }),
  'proposeChange, of the lines': proposeRestock,
  'proposeUndo, of the lines': [
    (company) => finish(company, 'Restock'),
    ({ tool }, { runId }) => tool('proposeUndo', { runId, reason: 'Undo' }),
  ],
  'getWorkflowRun, of the for-each': [runOfEach, ({ tool }, { runId }) => tool('getWorkflowRun', { runId })],
  listWorkflowRuns: ({ tool }) => tool('listWorkflowRuns'),
  listTasks: ({ tool }) => tool('listTasks'),
  listActivity: ({ tool }) => tool('listActivity'),
  listRecordChanges: ({ tool }) => tool('listRecordChanges', { collectionName: 'lines', recordId: '1' }),
  getWorkflowStats: ({ tool }) => tool('getWorkflowStats'),
};

export const HTTP = {
  'start a run': ({ http, freshOrders }) =>
    http('POST', `/workflows/${WORKFLOW_ID}/runs`, { recordId: freshOrders(1)[0] }),
  'answer a task': [
    (company) => parkReviews(company, 1),
    ({ http }, { runs: [{ runId }] }) =>
      http('POST', `/runs/${runId}/answer`, { stepIndex: 0, confirm: true }),
  ],
  'approve the lines': [
    proposeRestock,
    ({ http }, { approvalRequestId: id }) =>
      http('POST', `/approvals/${id}/decision`, { decision: 'approve' }),
  ],
  'abort a tenth as many runs as lines': [
    (company) => parkReviews(company, company.sizes.lines / 10),
    ({ http }, { runs }) =>
      http('POST', '/runs/bulk', {
        action: 'abort',
        filter: { runIds: runs.map(({ runId }) => Number(runId)) },
      }),
  ],
  'the inbox': ({ http }) => http('GET', '/inbox'),
  'a search of it that finds nothing': ({ http }) => http('GET', '/inbox?search=nowhere'),
  'a search of runs that finds nothing': ({ http }) => http('GET', '/runs?search=nowhere'),
  'the requests': ({ http }) => http('GET', '/approvals'),
  'a task': (company) => company.http('GET', `/runs/${firstWaiting(company)}/detail`),
  'the for-each, in detail': [runOfEach, ({ http }, { runId }) => http('GET', `/runs/${runId}/detail`)],
  'its evidence': [runOfEach, ({ http }, { runId }) => http('GET', `/runs/${runId}/evidence`)],
  'the activity log': ({ http }) => http('GET', '/activity'),
  'save a draft of the steps': draftOfLong,
  'publish it': [
    draftOfLong,
    ({ http }, { id, revision }) => http('POST', `/editor/workflows/${id}/publish`, { revision }),
  ],
  'export it as BPMN': ({ http, workflows }) =>
    http('POST', '/editor/to-bpmn', { definition: workflows.Long }),
};

export const COMMANDS = {
  'serve, until ready': [
    ({ dir, server }) => server.stop().then(() => dir),
    async (company, dir) => {
      company.server = await launch(dir, ['serve']);
    },
  ],
  check: ({ command }) => command('check'),
  'test, of the cases': ({ command }) => command('test'),
  'runs list': ({ command, server }) => command('runs', 'list', '--url', `http://127.0.0.1:${server.port}`),
  'audit verify': ({ command }) => command('audit', 'verify'),
  'audit export': ({ command }) => command('audit', 'export'),
};

export const PAGES = {
  inbox: ['/inbox', 'text=Review'],
  task: [(company) => `/runs/${firstWaiting(company)}`, 'text=right?'],
  'run of the for-each': [async (company) => `/runs/${(await runOfEach(company)).runId}`, 'text=Finished'],
  runs: ['/runs', 'main a[href*="/runs/"]'],
  records: ['/records/orders', 'text=Order 1'],
  activity: ['/activity', 'main >> text=@example.com'],
  reports: ['/reports', 'text=Review'],
  'editor, of the steps': [({ workflows }) => `/workflows/editor/${workflows.Long.id}`, '.step-card'],
};
