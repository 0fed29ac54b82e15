// A workflow is drawn as a list of blocks. The steps are made from the blocks, and the judge reads the same blocks.
const KINDS = ['transfer', 'vote', 'timer', 'event', 'call', 'parallel'];
export const MAX_VOTES = 3;

const expression = (text) => `\${{ ${text} }}`;
const JOB = expression('record.id');

const increment = (id, mode) => ({
  id,
  type: 'update-data',
  mode,
  set: { [id]: expression(`record.${id} + 1`) },
});

const mark = (id, value = 0) => ({
  id,
  type: 'change',
  mode: 'auto',
  writes: [{ create: 'marks', set: { job: JOB, step: id, value } }],
});

function payment(id, field) {
  const leg = (party, sign) => {
    const [account, amount] = [expression(`record.${party}`), expression(`${sign}record.${field}`)];

    return [
      { create: 'ledger', set: { job: JOB, step: id, account, amount } },
      { update: 'accounts', id: account, increment: { balance: amount } },
    ];
  };

  return { id, type: 'change', writes: [...leg('payer', '-'), ...leg('payee', '')] };
}

const STEPS = {
  count: ({ id }) => [increment(id, 'auto')],
  confirm: ({ id }) => [increment(id, 'confirm')],
  transfer: ({ id }) => [{ ...payment(id, 'fee'), mode: 'auto' }],
  vote: ({ id, count }) => [
    {
      ...payment(id, 'price'),
      prompt: `${id} pays ${expression('record.price')}`,
      approval: { inbox: 'reviews', count },
    },
  ],
  timer: ({ id, seconds }) => [
    mark(id),
    { id: `${id}_wait`, type: 'wait', for: `${seconds}s` },
    mark(`${id}_woke`),
  ],
  event: ({ id }) => [
    { id: `${id}_wait`, type: 'wait', event: id, key: JOB },
    mark(id, expression(`steps.${id}_wait.data.value`)),
  ],
  call: ({ id, idempotent }) => [
    { id, type: 'http', mode: 'auto', connector: id, method: 'POST', path: `/${JOB}/${id}`, idempotent },
  ],
};

/** The steps of blocks that follow each other, and then lead to the step `last`. */
function stepsOf([block, ...others], last) {
  if (!block) return [];

  const rest = stepsOf(others, last);
  const next = rest[0]?.id ?? last;
  if (block.kind === 'parallel') {
    const branches = block.branches.map((branch) => stepsOf([branch], next));
    const fork = { id: block.id, type: 'parallel', branches: branches.map(([first]) => first.id), next };

    return [fork, ...branches.flat(), ...rest];
  }

  const own = STEPS[block.kind](block);

  return [...own.slice(0, -1), { ...own.at(-1), next }, ...rest];
}

const TRIGGERS = {
  mcp: () => true,
  schedule: (runAs) => ({ cron: '* * * * * *', segment: 'schedule', oncePerRecord: true, runAs }),
  watch: (runAs) => ({ segment: 'watch', every: '1s', existing: true, runAs }),
};

export function definitionOf({ id, name, trigger, blocks }, serviceUser) {
  return {
    id,
    name,
    collection: 'jobs',
    triggers: { fallbackInbox: 'reviews', [trigger]: TRIGGERS[trigger](serviceUser) },
    steps: [...stepsOf(blocks, 'end'), { id: 'end', type: 'end' }],
  };
}

function workflowOf(number, trigger, blocks) {
  return {
    id: `00000000-0000-4000-8000-${String(number).padStart(12, '0')}`,
    name: `Workflow ${number}`,
    trigger,
    blocks,
    leaves: blocks.flatMap((block) => block.branches ?? [block]),
  };
}

const FIRST = { kind: 'count', id: 'first' };

/** These use only what release 0.1.0 has. */
export const RELEASED_WORKFLOWS = [
  workflowOf(1, 'mcp', [FIRST, { kind: 'count', id: 'second' }]),
  workflowOf(2, 'mcp', [FIRST, { kind: 'confirm', id: 'second' }]),
];

/** One workflow around each kind of block, one on a schedule and one on a watch. */
export function drawWorkflows(random) {
  let blocks = 0;

  function draw(kind, kinds) {
    const block = { kind, id: `${kind}${++blocks}` };
    if (kind === 'vote') return { ...block, count: 2 + random.below(MAX_VOTES - 1) };
    if (kind === 'timer') return { ...block, seconds: 1 + random.below(2) };
    if (kind === 'call') return { ...block, idempotent: random.oneOf([true, false]) };
    if (kind !== 'parallel') return block;

    const inside = random.shuffled(kinds.filter((each) => each !== 'parallel')).slice(0, 2 + random.below(2));

    return { ...block, branches: inside.map((each) => draw(each, kinds)) };
  }

  function around(kind, kinds) {
    const others = random.shuffled(kinds).slice(0, random.below(2));

    return random.shuffled([kind, ...others].map((each) => draw(each, kinds)));
  }

  // An event is kept only for a run that has started, and nobody outside is told when a firing starts one.
  const unprompted = KINDS.filter((kind) => kind !== 'event');
  const drawn = [
    ...KINDS.map((kind) => ['mcp', around(kind, KINDS)]),
    ...['schedule', 'watch'].map((trigger) => [trigger, around('transfer', unprompted)]),
  ];

  return [
    ...RELEASED_WORKFLOWS,
    ...drawn.map(([trigger, each], index) =>
      workflowOf(RELEASED_WORKFLOWS.length + index + 1, trigger, each),
    ),
  ];
}
