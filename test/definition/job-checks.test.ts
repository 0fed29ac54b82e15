import { describe, expect, test } from 'vitest';
import { type CheckContext, reviewWorkflow } from '../../src/definition/check.ts';
import { locate, parseWorkflow } from '../../src/definition/yaml.ts';
import { field, sampleContext } from './sample-context.ts';

const refunds = {
  name: 'refunds',
  fields: [
    field('id'),
    field('amount', { type: 'Number', isRequired: true }),
    field('note'),
    field('extra', { type: 'Json', isSortable: false }),
  ],
  relations: [],
};
const context: CheckContext = {
  ...sampleContext,
  collections: [...sampleContext.collections, refunds],
  workflows: [...sampleContext.workflows, { name: 'Report', collection: '' }],
};

const ORDERS = '{ id: orders, type: query, relation: orders }';
const REFUND = '{ create: refunds, as: refund, set: { amount: 1 } }';

/** The header is line 2, and the steps begin at line 4. */
function problemsOf(steps: string[], header = 'collection: customers', given = context): string[] {
  const lines = [...steps, '{ id: done, type: end }'].map((step) => `  - ${step}`);
  const text = ['name: Test', header, 'steps:', ...lines].join('\n');
  const { workflow, problems } = parseWorkflow(text);

  return (workflow ? locate(text, reviewWorkflow(workflow, given)) : problems).map(
    ({ line, message, suggestion = '' }) => `${line}: ${message} ${suggestion}`,
  );
}

const one = (words: string) => [expect.stringContaining(words)];
const step = (type: string, keys: string) => `{ id: it, type: ${type}, ${keys} }`;
const change = (...writes: string[]) => step('change', `writes: [${writes.join(', ')}]`);
const shows = (expression: string) => `{ id: show, type: guideline, prompt: "\${{ ${expression} }}" }`;

test.each([
  ['query', 'limit: 5', '4: "relation" or "collection" is missing. Add one'],
  ['query', 'relation: orders, collection: orders', '"relation" and "collection" do not go together.'],
  ['query', 'relation: ordres', '4: Unknown customers relation "ordres". Did you mean "orders"?'],
  ['query', 'collection: refund', 'Unknown collection "refund". Did you mean "refunds"?'],
  ['query', 'relation: orders, filter: { field: totl, operator: Equal }', 'Did you mean "total"?'],
  ['query', 'relation: orders, sort: { field: totl }', 'Did you mean "total"?'],
  ['query', 'relation: orders, sort: { field: "customer:nme" }', 'Did you mean "name"?'],
  ['query', 'collection: refunds, sort: { field: extra }', 'The field "extra" has no order.'],
  ['query', 'relation: orders, limit: 1001', '"limit" is not valid.'],
  ['query', 'relation: orders, aggregate: { a: { sum: status } }', '"sum" needs a number'],
  ['query', 'relation: orders, aggregate: { a: { max: statu } }', 'Did you mean "status"?'],
  [
    'query',
    'relation: orders, aggregate: { a: {} }',
    '"sum", "avg", "min", "max" or "countDistinct" is missing.',
  ],
  ['query', 'relation: orders, aggregate: { count: { sum: total } }', 'has that name already'],
  ['query', 'relation: orders, limit: 1, aggregate: { a: { sum: total } }', '"limit" does not belong here'],
  ['wait', 'title: Wait', '"for", "until" or "event" is missing.'],
  ['wait', 'for: 1d, until: 2030-01-01', '"for" and "until" do not go together.'],
  ['wait', 'for: 3 days', 'such as 2d'],
  ['wait', 'until: 01/02/2027', '"until" takes a date.'],
  ['wait', 'for: 1d, key: a', '"key" does not belong here'],
  ['wait', 'for: 1d, onDecline: done', '"onDecline" does nothing here'],
  ['wait', 'for: 1d, approval: { inbox: reviews }', 'nothing to approve'],
  ['http', 'connector: crn, path: /a', 'Did you mean "crm"?'],
  ['http', 'connector: billing, path: /a', '"billing" is an MCP server, not an HTTP service.'],
  ['http', 'connector: crm, path: "https://example.com/a"', "must stay below the connector's URL"],
  ['http', 'connector: crm, path: /a/../b', "must stay below the connector's URL"],
  ['http', 'connector: crm, path: /a, body: { a: 1 }', 'because the method is GET'],
  ['http', 'connector: crm, path: /a, method: post', 'Did you mean "POST"?'],
  ['http', 'connector: crm, path: "/${{ record.di }}"', 'Unknown customers field "di".'],
  ['http', 'connector: crm, path: /a, onError: dnoe', 'Did you mean "done"?'],
  ['http', 'connector: crm, path: /a, approval: { inbox: review }', 'Did you mean "reviews"?'],
  ['http', 'connector: crm, path: /a, approval: { inbox: reviews, roles: [manger] }', 'mean "manager"?'],
  ['http', 'connector: crm, path: /a, approval: { inbox: reviews, count: two }', 'a whole number'],
  ['http', 'connector: crm, path: /a, approval: { inbox: reviews, count: "${{ n }}" }', '"n" is unknown'],
  [
    'http',
    'connector: crm, path: /a, approval: { inbox: reviews }, assistantMayAnswer: true',
    'never counts',
  ],
  ['mcp-server', 'connector: crm, tool: a', '"crm" is an HTTP service, not an MCP server.'],
  ['email', 'to: "a@b.c, d@e.f", subject: a, text: b', 'is not one email address.'],
  ['get-data', 'retry: { times: 2, after: 1s }', '"retry" does nothing here'],
  ['guideline', 'form: { a: { type: record, collection: order } }', 'Did you mean "orders"?'],
  ['guideline', 'form: { a: { type: list, of: { b: { type: record, collection: order } } } }', '"orders"?'],
  ['guideline', 'form: { a: { type: list } }', 'A list needs "of"'],
  ['guideline', 'form: { a: { type: record } }', 'A record needs "collection"'],
  ['guideline', 'form: { a: { collection: orders } }', 'It belongs to "type: record"'],
  ['guideline', 'prompt: "${{ item.id }}"', '"item" is known only in'],
  ['guideline', 'prompt: "${{ created.a.id }}"', '"created" is known only in'],
])('a %s step with %s is reported', (type, keys, words) => {
  expect(problemsOf([step(type, keys)])).toEqual(one(words));
});

test('an email step needs the email setting', () => {
  const email = step('email', 'to: [ada@example.com, "${{ record.email }}"], subject: a, text: b');

  expect(problemsOf([email])).toEqual([]);
  expect(problemsOf([email], undefined, { ...context, hasEmail: false })).toEqual(
    one('Email is not set up.'),
  );
});

test('a wait may become overdue', () => {
  expect(problemsOf([step('wait', 'event: paid, key: 1, due: 3d, onOverdue: done')])).toEqual([]);
});

describe('a change', () => {
  const each = 'each: "${{ steps.orders.records }}"';
  const noting = (note: string) => `{ update: refunds, id: 1, set: { note: ${note} } }`;

  test('passes with links, items and increments', () => {
    const lines = `{ update: orders, ${each}, id: "\${{ item.id }}", increment: { total: "\${{ item.total }}" } }`;
    const linked = noting('"See ${{ created.refund.id }} for ${{ record.name }}"');

    expect(problemsOf([ORDERS, change(REFUND, lines, linked, '{ delete: orders, id: 1 }')])).toEqual([]);
  });

  test.each([
    [['{ id: 1 }'], '5: "create", "update" or "delete" is missing.'],
    [['{ update: orders, delete: orders, id: 1 }'], '"update" and "delete" do not go together.'],
    [['{ delete: ordres, id: 1 }'], 'Did you mean "orders"?'],
    [['{ delete: orders }'], 'does not say which record'],
    [['{ update: orders, set: { total: 1 } }'], 'does not say which record'],
    [['{ delete: orders, id: 1, set: { total: 1 } }'], '"set" does not belong here'],
    [['{ update: orders, id: 1 }'], 'This write changes nothing.'],
    [['{ update: orders, id: 1, set: { totl: 1 } }'], 'Did you mean "total"?'],
    [['{ update: orders, id: 1, increment: { status: 1 } }'], '"increment" needs a number'],
    [['{ update: orders, id: 1, increment: { total: lots } }'], 'takes a number'],
    [['{ update: orders, id: 1, set: { total: 1 }, increment: { total: 1 } }'], 'both set and incremented'],
    [['{ create: refunds }'], 'A new record of refunds needs "amount".'],
    [['{ create: orders, id: 1 }'], '"id" does not belong here'],
    [[`{ create: orders, as: a, ${each} }`], 'with "each" there are several'],
    [[REFUND, REFUND], 'Two new records are both called "refund".'],
    [['{ delete: orders, id: 1, each: steps.orders.records }'], '"each" takes a list.'],
    [['{ delete: orders, id: "${{ item.id }}" }'], '"item" is known only in'],
    [['{ delete: orders, id: 1, each: "${{ item.lines }}" }'], '"item" is known only in'],
    [
      [`{ delete: orders, ${each}, id: "\${{ item.totl }}" }`],
      'Unknown item field "totl". Did you mean "total"?',
    ],
    [[noting('"${{ created.refund.id }}"'), REFUND], 'No earlier write creates "refund".'],
    [[REFUND, noting('"${{ created.refnd.id }}"')], 'Did you mean "refund"?'],
    [[REFUND, noting('"${{ created.refund.amont }}"')], 'Did you mean "amount"?'],
    [[REFUND, noting('"${{ created.refund.id + 1 }}"')], 'Nothing can be computed from "created"'],
    [[REFUND, noting('"${{ created.refund }}"')], 'Write ${{ created.NAME.FIELD }}'],
    [[REFUND, '{ delete: refunds, id: "${{ created.refund.id }}" }'], '"created" is known only in'],
  ])('with %j is reported', (writes, words) => {
    expect(problemsOf([ORDERS, change(...writes)])).toEqual(one(words));
  });

  test("knows the fields of a form's list", () => {
    const header = 'inputs: { albums: { type: list, of: { title: {} } } }';
    const write = '{ create: orders, each: "${{ inputs.albums }}", set: { status: "${{ item.titel }}" } }';

    expect(problemsOf([change(write)], header)).toEqual(one('Did you mean "title"?'));
  });
});

test.each([
  [step('query', 'relation: orders'), 'records', 'owed'],
  [step('query', 'relation: orders, aggregate: { owed: { sum: total } }'), 'owed', 'records'],
  [change(REFUND), 'created.refund.amount', 'created.refund.total'],
  [change(REFUND), 'created.refund', 'created.credit'],
  [step('wait', 'event: paid, key: 1'), 'data.anything', 'body'],
  [step('http', 'connector: crm, path: /a'), 'body.anything', 'error'],
  [step('http', 'connector: crm, path: /a, onError: show'), 'error', 'approvers'],
  [step('http', 'connector: crm, path: /a, approval: { inbox: reviews }'), 'approvers', 'data'],
])('after %s there is %s, and no %s', (source, known, unknown) => {
  expect(problemsOf([source, shows(`steps.it.${known}`)])).toEqual([]);
  expect(problemsOf([source, shows(`steps.it.${unknown}`)])).toEqual(one('Unknown steps.it'));
});

describe('a for-each', () => {
  const loop = (source: string, workflow: string) => step('for-each', `in: ${source}, workflow: ${workflow}`);

  test('runs a workflow of the collection that an earlier query lists', () => {
    expect(problemsOf([ORDERS, loop('orders', 'Refund order'), shows('steps.it.outputs')])).toEqual([]);
    expect(problemsOf([ORDERS, loop('orders', 'Refresh risk tier')])).toEqual(
      one('runs on customers, but "orders" finds records of orders. Choose from: Refund order.'),
    );
    expect(problemsOf([ORDERS, loop('orders', 'Refund ordr')])).toEqual(one('Did you mean "Refund order"?'));
  });

  test.each([
    [[loop('orders', 'Refund order'), ORDERS]],
    [['{ id: orders, type: get-data }', loop('orders', 'Refund order')]],
    [[ORDERS.replace(' }', ', aggregate: { a: { sum: total } } }'), loop('orders', 'Refund order')]],
  ])('is reported in %j', (steps) => {
    expect(problemsOf(steps)).toEqual(one('"in" must name an earlier query step without "aggregate"'));
  });
});

describe('branches', () => {
  const fork = step('parallel', 'branches: [a, b], next: done');
  const task = (id: string, keys = 'next: done') => `{ id: ${id}, type: guideline, ${keys} }`;
  const rejected = '{ id: rejected, type: end }';

  test('may share the way to an end, and may nest', () => {
    const declining = ['a', 'b'].map((id) => task(id, 'next: done, onDecline: tell'));
    const inner = '{ id: b, type: parallel, branches: [c, d], next: done }';

    expect(problemsOf([fork, ...declining, task('tell', 'next: rejected'), rejected])).toEqual([]);
    expect(problemsOf([fork, task('a'), inner, task('c'), task('d')])).toEqual([]);
  });

  test.each([
    [[fork, task('a', 'title: Falls into b'), task('b')], '4: The step "b" is in two branches'],
    [[fork, task('a'), task('b', 'next: rejected'), rejected], 'The branch "b" never reaches "done"'],
    [[fork, task('a'), task('b', 'next: done, onDecline: it')], 'The branch "b" leads back to "it"'],
    [[step('parallel', 'branches: [done]')], 'begins where the branches are to meet'],
    [[step('parallel', 'branches: [a, a], next: done'), task('a')], 'is in two branches'],
    [[step('parallel', 'branches: [legl], next: done'), task('legal')], 'Did you mean "legal"?'],
    [[fork, task('a'), task('b', 'next: done, prompt: "${{ steps.a }}"')], 'never runs before'],
  ])('%j are reported', (steps, words) => {
    expect(problemsOf(steps)).toEqual(one(words));
  });
});

describe('a workflow with no collection', () => {
  const header = 'description: On no record';

  test('may query, change and call', () => {
    const steps = [
      '{ id: orders, type: query, collection: orders }',
      '{ id: each, type: for-each, in: orders, workflow: Refund order }',
      '{ id: report, type: sub-workflow, workflow: Report }',
      '{ id: call, type: mcp-server, connector: billing, tool: a }',
      change(REFUND),
    ];

    expect(problemsOf(steps, header)).toEqual([]);
  });

  test.each([
    [ORDERS, 'This step works on a record'],
    [step('get-data', 'title: Read'), 'This step works on a record'],
    [step('update-data', 'set: { a: 1 }'), 'This step works on a record'],
    [step('trigger-action', 'action: send-welcome'), 'This step works on a record'],
    [step('sub-workflow', 'workflow: Refund order'), 'run it with "for-each"'],
    [shows('record.id'), 'There is no "record"'],
  ])('cannot have %s', (source, words) => {
    expect(problemsOf([source], header)).toEqual(one(words));
  });

  test('has no segments', () => {
    expect(problemsOf([], 'segments: [unverified]')).toEqual(one('2: "segments" does not belong here'));
  });
});

describe('forms, Markdown and attachments', () => {
  const email = (keys: string) => step('email', `to: a@example.com, subject: Hello, ${keys}`);

  test.each([
    ['type: number, min: 5, max: 1', '4: "min" of "a" is above its "max".'],
    ['type: number, max: ten', '"max" of "a" must be a number'],
    ['type: date, min: tomorrow', '"min" of "a" must be a date'],
    ['type: number, max: 1, default: 2', 'The default of "a" must be at most 1.'],
    ['enum: [x], default: y', 'The default of "a" must be one of: x.'],
    ['min: 1', 'It belongs to "type: number" or "type: date"'],
    ['accept: [.pdf]', 'It belongs to "type: file"'],
    ['type: file, accept: [pdf]', 'Write a type such as application/pdf'],
    ['type: file, default: a.pdf', 'A file has no default'],
  ])('a field with %s', (keys, message) => {
    expect(problemsOf([step('guideline', `form: { a: { ${keys} } }`)])).toEqual(one(message));
  });

  test.each([
    ['mode: auto', 'The email has no body.'],
    ['text: a, markdown: b', 'not both'],
    ['markdown: "[Pay](${{ record.name }})"', 'cannot say where a link leads'],
    ['markdown: "![Logo](https://example.com/a.png)"', 'shows no images'],
    ['text: a, attachments: [terms.pdf]', 'a file that a form has taken'],
    ['markdown: "${{ inputs.scan.nme }}"', 'Did you mean "name"?'],
  ])('an email with %s', (keys, message) => {
    const header = 'collection: customers\ninputs: { scan: { type: file } }';

    expect(problemsOf([email(keys)], header, { ...context, hasEmail: true })).toEqual(one(message));
  });
});
