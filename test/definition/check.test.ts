import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkWorkflow, type Finding } from '../../src/definition/check.ts';
import { workflowSchema } from '../../src/definition/workflow.ts';
import { randomWorkflow } from './random-workflow.ts';
import { sampleContext } from './sample-context.ts';

const end = { id: 'done', type: 'end' };
const load = { id: 'order', type: 'load-related-record', relation: 'orders' };

function check(steps: object[], header: object = {}): Finding[] {
  return checkWorkflow(
    workflowSchema.parse({ name: 'Test', collection: 'customers', ...header, steps }),
    sampleContext,
  );
}

function summaries(findings: Finding[]): string[] {
  return findings.map(({ path, message, suggestion }) => `${path.join('.')} ${message} ${suggestion}`);
}

it('accepts a sound workflow, with a loop, a related record and a shared decline target', () => {
  const steps = [
    load,
    { id: 'read', type: 'get-data', on: 'order', fields: ['total'], prompt: '${{ record.status }}' },
    { id: 'child', type: 'sub-workflow', on: 'order', workflow: 'Refund order' },
    { id: 'ask', type: 'guideline', form: { note: {} }, due: '1d' },
    { id: 'save', type: 'update-data', set: { name: '${{ steps.ask.note }}' }, onDecline: 'again' },
    {
      id: 'again',
      type: 'condition',
      options: [
        { answer: 'Yes', when: 'steps.read.total > steps.order.total', next: 'ask' },
        { answer: 'No' },
      ],
    },
    { ...end, output: ['${{ steps.child.output.any }}', '${{ steps.again.answer + user.tags.any }}'] },
  ];

  expect(check(steps)).toEqual([]);
});

it.each([
  [{ collection: 'customer' }, /^collection Unknown collection .* "customers"/],
  [{ teams: ['operation'] }, /^teams.0 Unknown team .* "operations"/],
  [{ segments: ['unverifed'] }, /^segments.0 .* "unverified"/],
  [{ triggers: { mcp: true } }, /^triggers.mcp .*fallbackInbox: reviews/],
  [{ triggers: { fallbackInbox: 'review' } }, /^triggers.fallbackInbox Unknown inbox/],
])('finds the mistake in %j', (header, pattern) => {
  expect(summaries(check([end], header))).toEqual([expect.stringMatching(pattern)]);
});

const guideline = (keys: object): object => ({ type: 'guideline', ...keys });
const when = (source: string): object => ({ type: 'condition', options: [{ answer: 'A', when: source }] });

it.each([
  [{ type: 'get-data', fields: ['name', 'emial'] }, /fields.1 .* "email"/],
  [{ type: 'get-data', on: 'order', fields: ['name'] }, /Unknown orders field "name"/],
  [{ type: 'update-data', set: { id: 1 } }, /set.id .*read-only/],
  [{ type: 'update-data', set: { kyc_status: 'verifed' } }, /"verified"/],
  [{ type: 'update-data', set: { name: 'x' }, fields: ['name'] }, /both set and left open/],
  [{ type: 'update-data' }, /writes nothing/],
  [{ type: 'update-data', ai: true }, /writes nothing/],
  [{ type: 'load-related-record', relation: 'order' }, /relation .* "orders"/],
  [{ ...load, filter: { field: 'customer:nam', operator: 'Equal' } }, /filter.field .* "name"/],
  [{ ...load, filter: { field: 'total', operator: 'Today' } }, /does not support Today/],
  [{ type: 'trigger-action', action: 'send-welcome', on: 'order' }, /Unknown orders action/],
  [{ type: 'mcp-server', connector: 'biling', tool: 't' }, /"billing"/],
  [{ type: 'escalation', inbox: 'x' }, /Unknown inbox "x". Choose from: reviews/],
  [{ type: 'escalation', inbox: 'reviews', assistantMayAnswer: true }, /never answer an escalation/],
  [{ type: 'sub-workflow', workflow: 'Refund' }, /Unknown workflow/],
  [{ type: 'sub-workflow', workflow: 'Refund order' }, /runs on orders/],
  [{ type: 'sub-workflow', workflow: 'Test' }, /cannot run itself/],
  [{ type: 'condition', options: [{ answer: 'A' }, { answer: 'B' }] }, /never chosen/],
  [{ type: 'condition', mode: 'manual', options: [{ answer: 'A' }, { answer: 'A' }] }, /Two options/],
  [guideline({ next: 'don' }), /next Unknown step .* "done"/],
  [guideline({ on: 'done' }), /on .*load-related-record/],
  [guideline({ onOverdue: 'done' }), /needs "due"/],
  [guideline({ assistantMayAnswer: true, otherPerson: true }), /otherPerson/],
  [{ type: 'update-data', mode: 'auto', set: { name: 'A' }, otherPerson: true }, /without asking anyone/],
  [guideline({ prompt: 'Hello ${{ record.name' }), /prompt .*not closed/],
  [{ type: 'update-data', set: { name: 'A' }, require: 'record.nam == ""' }, /require .* "name"/],
  [{ type: 'trigger-action', action: 'send-welcome', require: '${{ true }}' }, /"require" takes a bare/],
  [{ type: 'mcp-server', connector: 'billing', tool: 't', require: 'has(steps.done)' }, /never runs before/],
  [when('record.risk > '), /options.0.when .*not valid CEL/],
  [when('${{ true }}'), /bare expression/],
  [when('record.riskscore > 1'), /"risk_score"/],
  [when('inputs.x'), /Unknown input "x"/],
  [when('user.mail == ""'), /"email"/],
  [when('steps.ordr.total > 1'), /Unknown step .* "order"/],
  [when('steps.order.totl > 1'), /"total"/],
  [when('has(steps.done)'), /never runs before/],
])('finds the mistake in the step %j', (step, pattern) => {
  const findings = check([load, { ...step, id: 'it' }, end]);

  expect(summaries(findings)).toEqual([expect.stringMatching(pattern)]);
  expect(findings[0]).toMatchObject({ stepId: 'it', path: expect.arrayContaining(['steps', 1]) });
});

describe('the graph', () => {
  it.each([
    [[guideline({ id: 'done' }), end], /^steps.1.id Two steps/],
    [[end, { ...end, id: 'other' }], /^steps.1 No run can reach/],
    [
      [end, guideline({ id: 'a' }), guideline({ id: 'b' }), { ...end, id: 'other' }],
      /^steps.1 No run can reach/,
    ],
    [[end, guideline({ id: 'a' }), guideline({ id: 'b', next: 'a' })], /^steps.1 No run can reach/],
    [[guideline({ id: 'a' })], /^steps.0 Nothing follows/],
    [
      [
        guideline({ id: 'a', onDecline: 'done' }),
        guideline({ id: 'b' }),
        guideline({ id: 'c', next: 'b' }),
        end,
      ],
      /^steps.1 .*loop with no exit/,
    ],
  ])('is refused in %j', (steps, pattern) => {
    expect(summaries(check(steps))).toEqual([expect.stringMatching(pattern)]);
  });

  it('is checked without a crash whatever its shape', () => {
    fc.assert(
      fc.property(randomWorkflow, (workflow) => {
        const findings = checkWorkflow({ ...workflow, collection: 'customers' }, sampleContext);

        for (const { path, stepId } of findings.filter((finding) => finding.path[0] === 'steps')) {
          expect(workflow.steps[Number(path[1])]?.id).toBe(stepId);
        }
      }),
      { seed: 4, numRuns: 150 },
    );
  });
});
