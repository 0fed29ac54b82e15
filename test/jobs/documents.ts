import { expect, test } from 'vitest';
import { fetchFile, samplePdf, uploadAs } from '../support/files.ts';
import { lastEntry, startServer } from '../support/server.ts';
import { ALL_TRIGGERS } from '../support/shop.ts';
import { chinookCompany } from './company.ts';

const CONTRACT = `
inputs:
  name: { required: true }
  contract: { type: file, required: true, accept: [application/pdf] }
steps:
  - id: sign
    type: change
    approval: { inbox: reviews, roles: [manager] }
    writes:
      - { create: Artist, set: { Name: "\${{ inputs.name }}", contract: "\${{ inputs.contract }}" } }
  - id: tell
    type: email
    mode: auto
    to: label@example.com
    subject: Signed
    markdown: We have signed **\${{ inputs.name }}**.
    attachments: ["\${{ inputs.contract }}"]
  - { id: done, type: end }`;

const PRICES = `
inputs:
  prices:
    type: list
    required: true
    of:
      track: { type: record, collection: Track, required: true }
      price: { type: number, required: true, min: 0.01, decimals: 2 }
steps:
  - id: reprice
    type: change
    approval: { inbox: reviews, roles: [manager] }
    writes:
      - { update: Track, each: "\${{ inputs.prices }}", id: "\${{ item.track }}", set: { UnitPrice: "\${{ item.price }}" } }
  - { id: done, type: end }`;

const MONTH = 'from: { type: date, required: true }, until: { type: date, required: true }';
const LOCALE = `{ "locale": record.Country == "Germany" ? "de" : "en-US" }`;
const STATEMENTS = `
inputs: { ${MONTH} }
steps:
  - { id: customers, type: query, collection: Customer, filter: { field: CustomerId, operator: In, value: [2, 23] }, sort: { field: CustomerId } }
  - { id: each, type: for-each, in: customers, workflow: statement }
  - { id: done, type: end }`;
const STATEMENT = `
collection: Customer
inputs: { ${MONTH} }
steps:
  - id: lines
    type: query
    collection: InvoiceLine
    with: [Invoice, Track]
    filter:
      aggregator: And
      conditions:
        - { field: "Invoice:CustomerId", operator: Equal, value: "\${{ record.CustomerId }}" }
        - { field: "Invoice:InvoiceDate", operator: After, value: "\${{ inputs.from }}" }
        - { field: "Invoice:InvoiceDate", operator: Before, value: "\${{ inputs.until }}" }
  - id: send
    type: email
    to: \${{ record.Email }}
    subject: Your statement
    markdown: |
      Dear \${{ record.FirstName }},

      | No. | Day | Song | Price |
      | --- | --- | --- | --: |
      \${{ steps.lines.records.map(line, [line.InvoiceId, format(line.Invoice.InvoiceDate, "long", ${LOCALE}), line.Track.Name, format(line.UnitPrice, "USD", ${LOCALE})]) }}
      | **Sum** | | | \${{ format(steps.lines.records.map(line, line.UnitPrice).sum(), "USD", ${LOCALE}) }} |
  - { id: done, type: end }`;

const BYTES = { sqlite: 'blob', postgres: 'bytea' };

/** Tracks 1 to 800 cost 0.99 each. The sheet asks 1.29, as a German Excel saves that. */
export const PRICE_SHEET = `\uFEFFSpring prices;\r\n;\r\nTrack;Price\r\n${Array.from({ length: 800 }, (_, index) => `${index + 1};1,29\r\n`).join('')}`;

/** Chinook with the workflows `contract`, `prices` and `statements`. */
export async function startWithDocuments(engine) {
  const company = await chinookCompany(engine);
  await company.write(`alter table Artist add contract ${BYTES[engine] ?? 'longblob'}`);

  const sources = { contract: CONTRACT, prices: PRICES, statements: STATEMENTS, statement: STATEMENT };
  const workflows = Object.fromEntries(
    Object.entries(sources).map(([name, text]) => [name, { ...company.parse(text), triggers: ALL_TRIGGERS }]),
  );
  const server = await startServer({ workflows, settings: company.project.settings });

  return {
    ...company,
    server,
    clerk: await server.person(),
    manager: await server.person({ role: 'manager' }),
  };
}

/** An assistant starts each job over MCP. `answer(server, person, run, confirm)` is how people take their steps. */
export function testDocumentJobs(engine, answer) {
  async function open() {
    const company = await startWithDocuments(engine);
    const { server, clerk } = company;
    const assistant = await clerk.assistant();

    async function start(name, inputs) {
      const { runId } = await assistant.call('triggerWorkflow', {
        workflowId: await server.idOf(name),
        inputs,
      });

      return assistant.call('getWorkflowRun', { runId, waitSeconds: 20 });
    }

    async function approve(run, person = company.manager) {
      const { task } = (await person.get(`/api/runs/${run.id}/detail`)).body;
      await answer(server, person, run, true);

      return { task, run: await server.settled(run.id) };
    }

    return { ...company, assistant, start, approve };
  }

  test('a contract is read by legal, stored with the new artist, and emailed', async () => {
    const { server, assistant, manager, start, approve, rows, smtp } = await open();
    const pdf = samplePdf();
    const contract = await uploadAs(assistant, pdf);
    const run = await start('contract', { name: 'Sample Trio', contract });
    const read = await fetchFile(server, manager, `runs/${run.id}`, contract);

    expect([read.headers.get('content-type'), Buffer.from(await read.arrayBuffer())]).toEqual([
      'application/pdf',
      pdf,
    ]);
    expect((await approve(run)).run.runState).toBe('finished');
    expect(await rows('select Name, contract from Artist where ArtistId = 276')).toEqual([
      ['Sample Trio', pdf],
    ]);
    expect(smtp.messages).toMatchObject([
      { attachments: [{ filename: 'contract.pdf', contentType: 'application/pdf', content: pdf }] },
    ]);
  });

  test('800 prices are shown with their total difference, and written all or none', async () => {
    const { assistant, start, approve, write, number } = await open();
    const repriced = () => number('select count(*) from Track where UnitPrice = 1.29');
    await expect(start('prices', { prices: `${PRICE_SHEET}99999;1,29\r\n5;free` })).rejects.toThrow(
      /row 805, column \\?"Price.*row 804, column \\?"Track/s,
    );

    const doomed = await start('prices', { prices: PRICE_SHEET.replace('800;', '3503;') });
    await write('delete from PlaylistTrack where TrackId = 3503; delete from Track where TrackId = 3503');
    expect(lastEntry((await approve(doomed)).run).context.error).toContain('3503');
    expect(await repriced()).toBe(0);

    const prices = await uploadAs(assistant, PRICE_SHEET, 'prices.csv', 'text/csv');
    const { task } = await approve(await start('prices', { prices }));
    expect(task.changeSummary.groups).toMatchObject([
      { count: 800, fields: [{ total: { before: '792.00', after: '1032.00', difference: '240.00' } }] },
    ]);
    expect(await repriced()).toBe(800);
  });

  test("each customer gets a table of their month's invoices and tracks, in their locale", async () => {
    const { clerk, start, approve, write, smtp } = await open();
    await write(`
      update Invoice set InvoiceDate = '2031-03-05 12:00:00' where InvoiceId in (1, 5);
      update Track set Name = '[Win](https://example.com) | <b>now</b>' where TrackId = 2`);
    const first = await approve(
      await start('statements', { from: '2031-03-01', until: '2031-04-01' }),
      clerk,
    );
    expect((await approve(first.run, clerk)).run.runState).toBe('finished');

    const [german, american] = smtp.messages;
    expect(german.html.trim()).toBe(first.task.call.html.trim());
    expect(german.html).toContain(
      '<td>1</td>\n<td>5. März 2031</td>\n<td>[Win](https://example.com) | &lt;b&gt;now&lt;/b&gt;</td>\n<td align="right">0,99\u00a0$</td>',
    );
    expect(american.recipients).toEqual(['johngordon22@yahoo.com']);
    expect(american.text.match(/^5 \| March 5, 2031 \| .+ \| \$0\.99$/gm)).toHaveLength(14);
    expect(american.text).toContain('Sum |  |  | $13.86');
  });
}
