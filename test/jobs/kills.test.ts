import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { onEachEngine } from '../data/databases.ts';
import { hasChinook } from '../support/chinook.ts';
import { httpClient } from '../support/clients.ts';
import { addUserTo, spawnWithShortLease } from '../support/command.ts';
import { createProject } from '../support/server.ts';
import { chinookCompany } from './company.ts';

const INVOICES_PER_KILL = 20;
/** After the first confirmation has been taken, so that the others are at every stage of their writes. */
const KILL_AFTER_MS = [0, 15, 40, 90];

const HALF_VOIDED = `select count(*) from Invoice where
  (select count(*) from CreditNote where CreditNote.InvoiceId = Invoice.InvoiceId and Amount = Total)
    <> case when Status = 'open' then 0 else 1 end
  or (Status = 'open') <> exists (select 1 from InvoiceLine where InvoiceLine.InvoiceId = Invoice.InvoiceId)`;
const WRONG_BALANCES = `select count(*) from Customer where abs(Balance -
  (select coalesce(sum(Total), 0) from Invoice where Invoice.CustomerId = Customer.CustomerId and Status = 'open')) > 0.001`;

describe.skipIf(!hasChinook)('on Chinook, read from ../shared/data where it is present', () => {
  onEachEngine((engine) => {
    test('a kill while invoices are voided leaves all of each or none, once', async () => {
      const { project, number } = await chinookCompany(engine);
      const { dir } = createProject(project);
      const token = await (await addUserTo(dir, 'admin@example.com'))('api');
      const start = `/api/workflows/${project.workflows['Void an invoice'].id}/runs`;
      const runIds = [];
      let server = await spawnWithShortLease(dir);
      const admin = httpClient(() => server.url, token);
      const settled = async (id) => (await admin.get(`/api/runs/${id}?waitSeconds=30`)).body;
      const confirm = (id) => admin.post(`/api/runs/${id}/answer`, { stepIndex: 2, confirm: true });

      for (const delay of KILL_AFTER_MS) {
        for (let count = 0; count < INVOICES_PER_KILL; count++)
          runIds.push((await admin.post(start, { recordId: runIds.length + 1 })).body.runId);
        const batch = runIds.slice(-INVOICES_PER_KILL);
        await Promise.all(batch.map(settled));

        const confirmations = batch.map((id) => confirm(id).catch(() => {}));
        await Promise.race(confirmations);
        await sleep(delay);
        await server.kill('SIGKILL');
        await Promise.all(confirmations);
        expect([await number(HALF_VOIDED), await number(WRONG_BALANCES)]).toEqual([0, 0]);

        server = await spawnWithShortLease(dir);
      }

      for (const id of runIds) if ((await settled(id)).summary.status === 'waiting') await confirm(id);
      for (const id of runIds) expect((await settled(id)).runState).toBe('finished');
      expect([await number(HALF_VOIDED), await number(WRONG_BALANCES)]).toEqual([0, 0]);
      expect(await number('select count(*) from CreditNote')).toBe(runIds.length);
    });
  });
});
