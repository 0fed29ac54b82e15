import { expect, test } from 'vitest';
import { sweepUploads } from '../../src/forms/uploads.ts';
import { applyRetention } from '../../src/runtime/chores/retention.ts';
import { fetchFile, samplePdf, uploadAs } from '../support/files.ts';
import { lastEntry, startServer } from '../support/server.ts';
import { startService } from '../support/service.ts';
import { flow, SHOP_SETTINGS, SHOP_SQL } from '../support/shop.ts';
import { startSmtp } from '../support/smtp.ts';
import { onEachStore } from '../support/stores.ts';
import { on, startWithActions } from '../tools/company.ts';

const DAY = 86_400_000;
const PDF = samplePdf();
const YES = { confirm: true };
const sql = `${SHOP_SQL} alter table customers add scan blob;`;
const inputs = { scan: { type: 'file', required: true, accept: ['application/pdf', '.html'] } };
const KEEP = { id: 'keep', type: 'update-data', set: { scan: '${{ inputs.scan }}' } };
const keep = flow([KEEP], { inputs });

onEachStore((start) => {
  test('a file is written as it was shown, and lasts as long as the step results', async () => {
    const server = await start({ sql, workflows: { keep }, settings: { retention: { stepResultDays: 7 } } });
    const scan = await uploadAs(server.admin, PDF);
    const run = await server.run('keep', 1, { inputs: { scan: { fileHandle: scan, name: 'other.pdf' } } });
    const statusAfter = async (days) => {
      server.advanceClock(days * DAY);
      await applyRetention(server.core);
      await sweepUploads(server.core);

      return (await fetchFile(server, server.admin, `runs/${run.id}`, scan)).status;
    };

    expect((await server.admin.get(`/api/runs/${run.id}/detail`)).body.task.change.after.scan).toMatchObject({
      name: 'contract.pdf',
      size: PDF.length,
    });
    expect(await statusAfter(30)).toBe(200);
    await server.answer(run, YES);
    expect(server.customer(1).scan).toEqual(PDF);

    expect([await statusAfter(6), await statusAfter(2)]).toEqual([200, 404]);
    expect(await server.inStore('select id from uploads')).toEqual([]);
  });
});

test("a form refuses another type, another user's file, and text", async () => {
  const server = await startServer({ sql, workflows: { keep } });

  for (const [scan, message] of [
    [await uploadAs(server.admin, 'x', 'a.png', 'image/png'), 'of the type application/pdf or .html'],
    [await uploadAs(await server.person(), PDF), 'unknown or has expired'],
    ['contract.pdf', 'must be the fileHandle'],
  ])
    await expect(server.run('keep', 1, { inputs: { scan } })).rejects.toThrow(message);
});

test('a file is served with no script, to those who see its run and its field', async () => {
  const roles = {
    ...SHOP_SETTINGS.roles,
    admin: { collections: { '*': { can: ['read', 'update'], reveal: ['scan'] } } },
  };
  const collections = { customers: { maskedFields: { scan: {} } } };
  const ask = flow([{ id: 'ask', type: 'guideline' }], { inputs });
  const server = await startServer({
    sql,
    workflows: { keep, ask },
    settings: { roles, collections, teams: { operations: { inboxes: ['reviews'] }, finance: {} } },
  });
  const [colleague, stranger] = [await server.person(), await server.person({ team: 'finance' })];
  const page = await uploadAs(server.admin, '<script>alert(1)</script>', 'Reçu "1".html', 'text/html');
  const scan = await uploadAs(server.admin, PDF);
  const [asked, kept] = [
    await server.run('ask', 1, { inputs: { scan: page } }),
    await server.run('keep', 1, { inputs: { scan } }),
  ];
  const statusOf = async (person, run, handle) =>
    (await fetchFile(server, person, `runs/${run.id}`, handle)).status;

  expect(
    Object.fromEntries((await fetchFile(server, colleague, `runs/${asked.id}`, page)).headers),
  ).toMatchObject({
    'content-type': 'application/octet-stream',
    'content-disposition': "attachment; filename*=UTF-8''Re%C3%A7u%20%221%22.html",
    'content-security-policy': expect.stringContaining("default-src 'none'; sandbox"),
    'x-content-type-options': 'nosniff',
  });
  expect(await server.activity()).toContainEqual(
    expect.objectContaining({ action: 'readFile', userId: colleague.user.id }),
  );
  expect([
    await statusOf(server.anonymous, asked, page),
    await statusOf(stranger, asked, page),
    await statusOf(server.admin, asked, scan),
    await statusOf(colleague, kept, scan),
    await statusOf(server.admin, kept, scan),
  ]).toEqual([401, 404, 404, 404, 200]);
});

test('a file that was altered in the store is not attached', async () => {
  const smtp = await startSmtp();
  const tell = {
    id: 'tell',
    type: 'email',
    to: 'a@example.com',
    subject: 'Scan',
    text: 'Here',
    attachments: ['${{ inputs.scan }}'],
  };
  const server = await startServer({
    workflows: { tell: flow([tell], { inputs }) },
    settings: { email: smtp.settings },
  });
  const run = await server.run('tell', 1, { inputs: { scan: await uploadAs(server.admin, PDF) } });
  await server.inStore('update uploads set content = ?', samplePdf('Sample contrast'));

  expect(lastEntry(await server.answer(run, YES)).context.error).toContain('no longer as it was uploaded');
  expect(smtp.messages).toEqual([]);
});

test("a guideline's file passes two votes and a sub-workflow, to a service and an action", async () => {
  const service = await startService();
  const send = {
    id: 'send',
    type: 'http',
    mode: 'auto',
    connector: 'archive',
    method: 'POST',
    body: { id: '${{ record.id }}', scan: '${{ inputs.scan }}' },
  };
  const file = {
    name: 'file',
    collection: 'customers',
    form: inputs,
    run: ({ values }) => `${values.scan.name}: ${values.scan.buffer}`,
  };
  const server = await startWithActions([file], {
    settings: { connectors: { archive: { type: 'http', url: service.url } } },
    workflows: {
      json: flow([send], { inputs }),
      child: flow(
        [
          { ...send, encoding: 'multipart' },
          {
            id: 'file',
            type: 'trigger-action',
            mode: 'auto',
            action: 'file',
            values: { scan: '${{ inputs.scan }}' },
          },
          { id: 'done', type: 'end', output: '${{ steps.file.message }}' },
        ],
        { inputs },
      ),
      parent: flow([
        { id: 'ask', type: 'guideline', form: inputs, approval: { inbox: 'reviews', count: 2 } },
        { id: 'child', type: 'sub-workflow', workflow: 'child', inputs: { scan: '${{ steps.ask.scan }}' } },
        { id: 'done', type: 'end', output: '${{ steps.child.output }}' },
      ]),
    },
  });
  const [first, second] = [await server.person({ role: 'admin' }), await server.person({ role: 'admin' })];
  const run = await server.answer(
    await server.run('parent', 1),
    { values: { scan: await uploadAs(first, 'Signed') } },
    first,
  );
  server.advanceClock(DAY);
  await sweepUploads(server.core);
  const { values } = (await second.get(`/api/runs/${run.id}/detail`)).body.task.suggested;

  expect((await server.answer(run, { values }, second)).summary.output).toBe('contract.pdf: Signed');
  const [{ sent, headers }] = service.requests;
  const parts = await new Response(sent, { headers }).formData();
  expect([parts.get('id'), parts.get('scan').name, await parts.get('scan').text()]).toEqual([
    '1',
    'contract.pdf',
    'Signed',
  ]);

  const asJson = await server.run('json', 1, { inputs: { scan: await uploadAs(server.admin, PDF) } });
  expect(lastEntry(asJson).context.error).toContain('encoding: multipart');
});

test("an action's approver opens its file", async () => {
  const actions = { '*': { can: ['trigger'], requireApproval: true } };
  const roles = { ...SHOP_SETTINGS.roles, support: { ...SHOP_SETTINGS.roles.support, actions } };
  const server = await startWithActions(
    [{ name: 'file', collection: 'customers', form: inputs, run: () => 'Filed' }],
    { settings: { roles } },
  );
  const [clerk, other] = [await server.person(), await server.person()];
  const scan = await uploadAs(clerk, PDF);
  const owner = `approvals/${(await clerk.post('/api/actions/execute', on('file', [1], { scan }))).body.approvalRequestId}`;

  expect(Buffer.from(await (await fetchFile(server, server.admin, owner, scan)).arrayBuffer())).toEqual(PDF);
  expect((await fetchFile(server, other, owner, scan)).status).toBe(404);
});

test("an email's Markdown is shown under masks, and sent without", async () => {
  const smtp = await startSmtp();
  const tell = {
    id: 'tell',
    type: 'email',
    to: 'a@example.com',
    subject: 'Hello',
    markdown: '**${{ record.name }}** of ${{ record.country }}',
  };
  const collections = { customers: { maskedFields: { name: { keep: 4 } } } };
  const server = await startServer({
    workflows: { tell: flow([tell]) },
    settings: { email: smtp.settings, collections },
  });
  const run = await server.run('tell', 1);
  const { call } = (await server.admin.get(`/api/runs/${run.id}/detail`)).body.task;

  expect(call.html).toBe('<p><strong>••••mple</strong> of PT</p>\n');
  expect(JSON.stringify(call)).not.toContain('Ana');
  await server.answer(run, YES);
  expect(smtp.messages[0].html).toContain('<p><strong>Ana Sample</strong> of PT</p>');
});
