import { expect, test } from 'vitest';
import { lastEntry, startServer } from '../support/server.ts';
import { flow } from '../support/shop.ts';
import { startSmtp } from '../support/smtp.ts';
import { ACTIONS, SETTINGS, SQL, startServices } from './company.ts';

async function start(steps, rest = {}) {
  const { heard, settings } = await startServices();
  const server = await startServer({
    sql: SQL,
    settings,
    workflows: { job: flow(steps, rest) },
    files: { 'actions.mjs': ACTIONS },
  });
  const support = await server.person({ level: 'manager' });
  const detail = async (run, person = support) => (await person.get(`/api/runs/${run.id}/detail`)).body;

  return { server, heard, support, detail };
}

test('a step computes with the true value, and only what came from it is masked', async () => {
  const { server, heard, support, detail } = await start([
    {
      id: 'ask',
      type: 'guideline',
      prompt: 'Pay ${{ record.name }} at ${{ record.iban }}, or ${{ record.salary + 1 }}?',
    },
    {
      id: 'pay',
      type: 'http',
      mode: 'auto',
      connector: 'bank',
      method: 'POST',
      body: { to: '${{ record.iban }}' },
      path: '/',
    },
    { id: 'count', type: 'trigger-action', mode: 'auto', action: 'count' },
    {
      id: 'end',
      type: 'end',
      output: {
        name: '${{ record.name }}',
        iban: '${{ record.iban }}',
        echo: '${{ steps.pay.body }}',
        total: '${{ steps.count.result.total }}',
      },
    },
  ]);
  const run = await server.run('job', 1, { by: support });

  expect((await detail(run)).task.prompt).toBe('Pay Ana Sample at ••••3000, or ••••?');
  expect(run.summary.question.prompt).toBe('Pay Ana Sample at ZQMASKED-A-3000, or 7700002?');

  await server.answer(run, {}, support);
  expect(heard.service).toEqual(['{"to":"ZQMASKED-A-3000"}']);
  expect((await detail(run)).summary.output).toEqual({
    name: 'Ana Sample',
    iban: '••••3000',
    echo: '••••',
    total: 42,
  });
});

test('a copy is masked in the question and the log, and takes an approver who sees it', async () => {
  const { server, support, detail } = await start([
    {
      id: 'copy',
      type: 'update-data',
      mode: 'confirm',
      set: { note: 'Was ${{ record.iban }}', status: 'moved' },
    },
  ]);
  const run = await server.run('job', 1);
  const reply = (confirm: boolean, { id }) =>
    support.post(`/api/runs/${id}/answer`, { stepIndex: 0, confirm });

  expect((await detail(run)).task.change.after).toEqual({ note: '••••', status: 'moved' });
  expect((await reply(true, run)).text).toContain('which is masked for you');
  expect((await reply(false, await server.run('job', 2))).status).toBe(200);

  await server.answer(run, { confirm: true });
  const { items } = (await support.get(`/api/activity?runId=${run.id}`)).body;
  expect(server.customer(1).note).toBe('Was ZQMASKED-A-3000');
  expect(items.flatMap(({ changes = [] }) => changes)).toMatchObject([
    { after: { note: '••••', status: 'moved' } },
  ]);
});

test('an input that becomes a masked value is masked, and so is what has changed since a question', async () => {
  const { server, detail } = await start(
    [
      {
        id: 'set',
        type: 'update-data',
        mode: 'confirm',
        prompt: 'Not ${{ record.iban }}?',
        set: { iban: '${{ inputs.iban }}' },
      },
    ],
    { inputs: { iban: { type: 'string' }, why: { type: 'string' } } },
  );
  const run = await server.run('job', 1, { inputs: { iban: 'NEW-IBAN-9999', why: 'Moved' } });
  server.shop.exec(`update customers set iban = 'OTHER-IBAN-5555' where id = 1`);
  const { inputs, task } = await detail(await server.answer(run, { confirm: true }));

  expect(inputs).toEqual({ iban: '••••9999', why: 'Moved' });
  expect(task.changed).toMatchObject([{ field: 'iban', before: '••••3000', after: '••••5555' }]);
});

test('the error of a step that used a masked value is only for those who see the value', async () => {
  const { server, support } = await start([
    { id: 'bad', type: 'update-data', mode: 'auto', set: { status: '${{ int(record.iban) }}' } },
  ]);
  const run = await server.run('job', 1);
  const [listed] = (await support.get('/api/runs')).body.items;

  expect(lastEntry(run).context.error).toContain('int(');
  expect(lastEntry(listed).context.error).toContain('masked for you');
});

test('the model gets only what a step has named, masked as for an assistant', async () => {
  const { server, heard } = await start([
    { id: 'read', type: 'get-data', fields: ['status', 'iban'] },
    { id: 'cards', type: 'query', relation: 'cards', limit: 1 },
    {
      id: 'judge',
      type: 'condition',
      ai: true,
      prompt: 'Do ${{ record.email }} and ${{ steps.cards.records.map(card, card.label) }} fit?',
      options: [{ answer: 'Yes' }, { answer: 'No' }],
    },
  ]);
  const run = await server.run('job', 1, { by: await server.person({ role: 'mailer' }) });

  expect(JSON.parse(JSON.parse(heard.model[0]).messages.at(-1).content)).toEqual({
    record: { email: 'zqmasked-ana@example.com' },
    steps: {
      read: { status: 'new', iban: '••••3000' },
      cards: { count: 1, records: [{ id: 1, label: 'Blue' }] },
    },
    inputs: {},
  });
  expect((await (await server.person()).get(`/api/runs/${run.id}/detail`)).body.steps[2].reasoning).toBe(
    '••••',
  );
});

test('a row that a step created is shown only to those who may read it', async () => {
  const { server, detail } = await start([
    {
      id: 'add',
      type: 'change',
      mode: 'auto',
      writes: [{ create: 'copies', as: 'row', set: { text: 'Seen' } }],
    },
    { id: 'end', type: 'end', output: '${{ steps.add.created.row.stamp }}' },
  ]);
  const run = await server.run('job', 1);

  expect((await detail(run)).summary.output).toBe('zqscope-stamp');
  expect(JSON.stringify(await detail(run, await server.person({ role: 'local' })))).not.toContain('zqscope');
});

test('whoever takes a run over is not shown the figures that it found beyond their scope', async () => {
  const { server, detail } = await start([
    { id: 'all', type: 'query', collection: 'cards', aggregate: { top: { max: 'label' } } },
    { id: 'up', type: 'escalation', inbox: 'reviews' },
    { id: 'end', type: 'end', output: '${{ steps.all.top }}' },
  ]);
  server.shop.exec(
    `with recursive s(n) as (select 4 union all select n + 1 from s where n < 1200) insert into cards select n, 2, 'a', null from s`,
  );
  const local = await server.person({ role: 'local' });
  const run = await server.answer(await server.run('job', 1), {}, local);

  expect(run.summary.output).toBe('zqscope');
  expect(JSON.stringify(await detail(run, local))).not.toContain('zqscope');
});

test("an address that the mail server refuses stays out of the server's log", async () => {
  const smtp = await startSmtp({ refuse: () => 550, reason: ({ to }) => `No mailbox <${to.text}>` });
  const job = flow([
    { id: 'tell', type: 'email', mode: 'auto', to: '${{ record.email }}', subject: 'Hello', text: 'Hello' },
  ]);
  const server = await startServer({
    sql: SQL,
    settings: { ...SETTINGS, email: smtp.settings },
    workflows: { job },
  });
  await server.run('job', 1);

  expect(JSON.stringify(server.logs)).toContain('No mailbox');
  expect(JSON.stringify(server.logs)).not.toContain('zqmasked');
});
