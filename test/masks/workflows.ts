import { flow } from '../support/shop.ts';

/** The same numbers for the same seed, each below the bound that it is asked for. */
export function seeded(seed: number) {
  let state = seed;

  return (bound: number) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;

    return Math.floor((state / 2 ** 32) * bound);
  };
}

const of = (expression: string) => `\${{ ${expression} }}`;
const DISGUISES = [(text) => text, (text) => `${text}.lowerAscii()`, (text) => `[${text}, "x"].join("-")`];

/** Each takes a text that holds a marker, and gives a step with the expressions through which the marker goes on. */
const PASSING = [
  (id) => [{ type: 'get-data' }, `steps.${id}.iban`, `steps.${id}.name`, `steps.${id}.iban_start`],
  (id) => [
    { type: 'query', relation: 'cards' },
    `steps.${id}.records[0].pan`,
    `steps.${id}.records.map(c, c.pan).join("")`,
  ],
  (id) => [{ type: 'query', relation: 'cards', aggregate: { top: { max: 'pan' } } }, `steps.${id}.top`],
  (id) => [
    {
      type: 'load-related-record',
      relation: 'cards',
      filter: { field: 'id', operator: 'In', value: [1, 3] },
    },
    `steps.${id}.pan`,
  ],
  (id, text) => [
    { type: 'http', mode: 'auto', connector: 'bank', method: 'POST', path: `/pay/${text}`, body: { text } },
    `steps.${id}.body.path`,
  ],
  (id, text) => [
    { type: 'trigger-action', mode: 'auto', action: 'tell', values: { to: text } },
    `steps.${id}.result.iban`,
    `steps.${id}.result.to`,
  ],
  (id, text) => [
    { type: 'change', mode: 'auto', writes: [{ create: 'copies', as: 'row', set: { text } }] },
    `steps.${id}.created.row.text`,
  ],
  (id) => [{ type: 'sub-workflow', workflow: 'child' }, `steps.${id}.output.number`],
  (_, text) => [
    {
      type: 'condition',
      ai: true,
      prompt: `Is ${text} fine?`,
      options: [{ answer: 'Yes' }, { answer: 'No' }],
    },
  ],
  (id, text) => [
    {
      type: 'http',
      mode: 'auto',
      connector: 'bank',
      method: 'POST',
      path: '/refuse',
      body: { text },
      onError: `${id}x`,
    },
    `steps.${id}.error`,
  ],
];

const STOPPING = [
  (text) => ({ type: 'guideline', title: `See ${text}`, prompt: `${of('record.name')} ${text} ${text}` }),
  (text) => ({ type: 'update-data', mode: 'confirm', set: { iban: text }, fields: ['email'] }),
  (text) => ({
    type: 'change',
    mode: 'confirm',
    writes: [
      { create: 'copies', set: { text } },
      { delete: 'cards', id: 2 },
    ],
  }),
  (text) => ({
    type: 'http',
    mode: 'confirm',
    connector: 'bank',
    method: 'POST',
    path: `/${text}`,
    query: { text },
  }),
  () => ({ type: 'trigger-action', mode: 'confirm', action: 'tell' }),
  () => ({ type: 'load-related-record', relation: 'cards', mode: 'confirm' }),
  (text) => ({ type: 'update-data', mode: 'auto', set: { salary: text } }),
  (text) => ({ type: 'change', mode: 'auto', writes: [{ delete: 'cards', id: text }] }),
  (text) => ({
    type: 'http',
    mode: 'auto',
    connector: 'bank',
    method: 'POST',
    path: `/refuse/${text}`,
    body: { text },
  }),
  (text) => ({ type: 'end', output: { text, list: [`a ${text}`], all: of('steps'), record: of('record') } }),
];

/** Between them the workflows have each of the steps above, and the seed says what flows into what. */
export function generateWorkflows(seed: number) {
  const below = seeded(seed);
  const pick = (choices) => choices[below(choices.length)];
  const start = below(PASSING.length);
  const child = flow([
    { id: 'end', type: 'end', output: { number: of('record.iban'), name: of('record.name') } },
  ]);

  const generated = STOPPING.map((stop, index) => {
    let known = ['record.iban', 'record.email', 'record.memo'];
    const text = () => of(pick(DISGUISES)(pick(known)));
    const steps = [
      PASSING[(start + index) % PASSING.length],
      PASSING[(start + index + 1) % PASSING.length],
      pick(PASSING),
    ].flatMap((passing, at) => {
      const [step, ...onward] = passing(`s${at}`, text());
      if (onward.length > 0) known = onward;

      return [
        { id: `s${at}`, ...step },
        ...(step.onError ? [{ id: step.onError, type: 'get-data', fields: ['name'] }] : []),
      ];
    });

    return [`generated ${index}`, flow([...steps, { id: 'stop', ...stop(text()) }])];
  });

  return { child, ...Object.fromEntries(generated) };
}
