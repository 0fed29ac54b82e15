import fc from 'fast-check';
import { type Workflow, workflowSchema } from '../../src/definition/workflow.ts';

const AWKWARD = [
  'true',
  '007',
  '1e3',
  'null',
  'a: b',
  '# x',
  ' padded ',
  'two\nlines',
  'a\r\n\tb',
  '<&>"\'',
  ']]>',
];
const IDS = [
  'read',
  'review',
  'two words',
  '1st',
  'é',
  'a-b',
  'Start',
  'Flow_1',
  'constructor',
  'x:y',
  'a_b',
  'z',
];

const text = fc.oneof(
  fc.constantFrom(...AWKWARD, 'Chloé 😀', '${{ record.name }}', '98765432109876.54321', '&amp;', '\u0001'),
  fc.string({ minLength: 1, maxLength: 12 }),
);
const key = fc.constantFrom('name', 'Unit Price', '1', 'null', 'a.b');
const scalar = fc.oneof(text, fc.integer(), fc.boolean(), fc.constantFrom(null, 0.1, 1e-7, ''));
const value = fc.oneof(scalar, fc.array(scalar, { maxLength: 3 }), fc.dictionary(key, scalar));
const values = fc.dictionary(key, value, { maxKeys: 3 });
const texts = fc.array(text, { minLength: 1, maxLength: 3 });
const form = fc.dictionary(
  key,
  fc.record({ type: fc.constantFrom('string', 'number', 'boolean', 'date'), required: fc.boolean() }),
);

const last = fc.constant({ id: 'last', type: 'end' });

type Keys = Record<string, fc.Arbitrary<unknown>>;

function shape(required: Keys, optional: Keys): fc.Arbitrary<object> {
  return fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required) });
}

function stepOf(id: string, ids: string[]): fc.Arbitrary<object> {
  const link = fc.constantFrom(...ids);
  const shared = { title: text, prompt: text, unresolved: texts };
  const onward = {
    ...shared,
    mode: fc.constantFrom('auto', 'confirm', 'manual'),
    next: link,
    on: link,
    onDecline: link,
    onOverdue: link,
    due: fc.constantFrom('2d', '30m'),
    automaticCompletion: fc.boolean(),
    assistantMayAnswer: fc.boolean(),
    otherPerson: fc.boolean(),
    ai: fc.boolean(),
    approval: shape({ inbox: text }, { count: fc.constantFrom(0, 2, '${{ 1 }}'), roles: texts }),
    retry: fc.constant({ times: 3, after: '2s' }),
    onError: link,
  };
  const kind = (type: string, required: Keys, optional: Keys = {}): fc.Arbitrary<object> =>
    shape({ id: fc.constant(id), type: fc.constant(type), ...required }, { ...onward, ...optional });
  const options = fc
    .uniqueArray(text, { minLength: 1, maxLength: 4 })
    .chain((all) =>
      fc.tuple(...all.map((one) => shape({ answer: fc.constant(one) }, { when: text, next: link }))),
    );

  return fc.oneof(
    kind('get-data', {}, { fields: texts }),
    kind(
      'load-related-record',
      { relation: text },
      { filter: fc.record({ field: text, operator: fc.constant('Equal'), value }) },
    ),
    kind('update-data', {}, { set: values, fields: texts }),
    kind('trigger-action', { action: text }, { values }),
    kind('mcp-server', { connector: text, tool: text }, { arguments: values, idempotent: fc.boolean() }),
    kind('guideline', {}, { form }),
    kind('condition', { options }),
    kind('escalation', { inbox: text }),
    kind('sub-workflow', { workflow: text }),
    kind('query', { collection: text }, { aggregate: fc.dictionary(key, fc.record({ sum: text })) }),
    kind('change', { writes: fc.tuple(shape({ update: text, id: text }, { each: text, set: values })) }),
    kind('wait', { for: fc.constantFrom('5s', '30m', '2h', '3d', '1w') }),
    kind('wait', { until: text }),
    kind('wait', { event: text, key: text }),
    kind(
      'http',
      { connector: text, path: text },
      { method: fc.constant('POST'), query: values, body: value },
    ),
    kind('email', { to: fc.oneof(text, texts), subject: text, text }),
    kind('parallel', { branches: fc.array(link, { minLength: 1, maxLength: 3 }) }),
    kind('for-each', { in: link, workflow: text }),
    shape({ id: fc.constant(id), type: fc.constant('end') }, { ...shared, output: value }),
  );
}

/** Fits the schema, with unique ids and links that all lead somewhere. It need not pass `checkWorkflow`. */
export const randomWorkflow: fc.Arbitrary<Workflow> = fc
  .shuffledSubarray(IDS, { minLength: 1 })
  .chain((ids) =>
    shape(
      { name: text, steps: fc.tuple(...ids.map((id) => stepOf(id, ids)), last) },
      {
        id: fc.uuid(),
        collection: text,
        description: text,
        teams: texts,
        segments: texts,
        visible: fc.boolean(),
        inputs: form,
        triggers: shape({}, { manual: fc.boolean(), mcp: fc.boolean(), fallbackInbox: fc.option(text) }),
      },
    ),
  )
  .map((data) => workflowSchema.parse(JSON.parse(JSON.stringify(data))));
