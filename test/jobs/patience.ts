import { expect, test } from 'vitest';
import { named, sendDue } from '../server/notices.ts';
import { startServer } from '../support/server.ts';
import { ALL_TRIGGERS } from '../support/shop.ts';
import { chinookCompany } from './company.ts';

const SIGN_OFF = `
collection: Invoice
steps:
  - id: sign-off
    type: update-data
    title: Write it off
    set: { Status: written off }
    approval: { inbox: payments, roles: [manager], count: 2 }
    remind: 4h
    escalate: { after: 1d, inbox: board }
    due: 3d
    calendar: office
  - { id: done, type: end, output: "\${{ steps['sign-off'].approvers }}" }`;

const REFUND = `
collection: Invoice
inputs: { amount: { type: number, required: true } }
steps:
  - { id: given, type: query, relation: CreditNote }
  - id: refund
    type: change
    require:
      that: steps.given.records.map(note, note.Amount).sum() + inputs.amount <= record.Total
      message: Only \${{ format(record.Total - steps.given.records.map(note, note.Amount).sum(), "USD") }} is left to refund.
      otherwise: refused
    writes:
      - { create: CreditNote, set: { InvoiceId: "\${{ record.InvoiceId }}", Amount: "\${{ inputs.amount }}" } }
  - { id: done, type: end }
  - { id: refused, type: end, title: Refused }`;

const SWEEP = `
steps:
  - id: close
    type: change
    approval: { inbox: payments }
    writes:
      - { update: Invoice, where: { field: Status, operator: Equal, value: stale }, set: { Status: closed } }
  - { id: done, type: end }`;

/** Paris leaves winter time on Sunday, 30 March 2031, and the Monday after it is taken off. */
const OFFICE = { timeZone: 'Europe/Paris', hours: '09:00-17:00', holidays: ['2031-03-31'] };

/** An assistant starts each job over MCP. `answer(server, person, run, confirm)` is how people take their steps. */
export function testPatientJobs(engine, answer) {
  async function open(workflow) {
    const company = await chinookCompany(engine);
    const server = await startServer({
      workflows: { job: { ...company.parse(workflow), triggers: ALL_TRIGGERS } },
      settings: {
        ...company.project.settings,
        teams: {
          operations: { inboxes: ['reviews'] },
          finance: { inboxes: ['payments'] },
          directors: { inboxes: ['board'] },
        },
        notify: { payments: { email: true }, board: { email: true } },
        calendars: { office: OFFICE },
      },
    });
    const clerk = await server.person();
    const assistant = await clerk.assistant();

    async function start(recordId, inputs?) {
      const { runId } = await assistant.call('triggerWorkflow', {
        workflowId: await server.idOf('job'),
        recordId,
        inputs,
      });

      return assistant.call('getWorkflowRun', { runId, waitSeconds: 20 });
    }

    return { ...company, server, clerk, start };
  }

  test('two managers are reminded in working hours, directors may answer after a day, and the first vote stays', async () => {
    const { server, smtp, start, rows } = await open(SIGN_OFF);
    const first = await named(server, 'first', { role: 'manager', team: 'finance' });
    await named(server, 'second', { role: 'manager', team: 'finance' });
    const director = await named(server, 'director', { team: 'directors' });
    const until = (time) => Date.parse(time) - server.core.now();
    server.advanceClock(until('2031-03-28T11:00+01:00'));
    const run = await start(5);

    /** Who is told by then. The server is down meanwhile, and is restarted once more afterwards. */
    async function toldBy(time) {
      const ms = until(time);
      await server.stop();
      server.advanceClock(ms);
      for (const _ of [1, 2]) {
        await server.restart();
        await server.after(0, run);
        await sendDue(server);
      }

      return smtp.messages
        .splice(0)
        .map(({ recipients }) => recipients[0].split('@')[0])
        .sort()
        .join();
    }

    expect(await toldBy('2031-03-28T14:59+01:00')).toBe('first,second');
    await answer(server, first, run, true);
    expect(await toldBy('2031-03-28T15:01+01:00')).toBe('second');
    expect(await toldBy('2031-04-01T10:59+02:00')).toBe('');
    expect((await director.get(`/api/runs/${run.id}`)).status).toBe(404);
    expect((await first.get(`/api/runs/${run.id}/detail`)).body).toMatchObject({
      dueAt: expect.stringMatching(/^2031-04-03T09:00/),
      task: { escalation: { inbox: 'board', at: expect.stringMatching(/^2031-04-01T09:00/) } },
    });

    expect(await toldBy('2031-04-01T11:01+02:00')).toBe('director,second');
    expect(await toldBy('2031-04-02T12:00+02:00')).toBe('director,second');
    expect((await director.get('/api/inboxes')).body.items).toContainEqual(
      expect.objectContaining({ name: 'board', count: 1 }),
    );
    expect((await (await director.assistant()).call('listTasks', {})).tasks).toHaveLength(1);

    await answer(server, director, run, true);
    expect((await server.settled(run.id)).summary.output).toEqual([
      'first@example.com',
      'director@example.com',
    ]);
    expect(await rows('select Status from Invoice where InvoiceId = 5')).toEqual([['written off']]);
    expect(
      (await server.activity()).map(({ action }) => action).filter((action) => /^step/.test(action)),
    ).toEqual(['stepReminded', 'stepEscalated', 'stepReminded']);
  });

  test('one approved `where` closes 8,000 rows, and is asked again if another matches by then', async () => {
    const { server, start, write, number } = await open(SWEEP);
    const manager = await server.person({ role: 'manager', team: 'finance' });
    const closed = () => number("select count(*) from Invoice where Status = 'closed'");
    const taskOf = async ({ id }) => (await manager.get(`/api/runs/${id}/detail`)).body.task;
    await write(`
      insert into Invoice (InvoiceId, CustomerId, InvoiceDate, Total, Status)
      select 1000 * Artist.ArtistId + Track.TrackId, 1, '2020-01-01', 1, 'stale'
      from Artist, Track where Artist.ArtistId <= 8 and Track.TrackId <= 1000`);

    const run = await start();
    const { stepIndex, changes, changeSummary } = await taskOf(run);
    expect(changes.length).toBeLessThan(100);
    expect(changeSummary).toMatchObject({
      count: 8000,
      isSample: true,
      groups: [{ fields: [{ values: [{ before: 'stale', after: 'closed', count: 8000 }] }] }],
    });
    const all = await manager.get(`/api/runs/${run.id}/changes?stepIndex=${stepIndex}&limit=10000`);
    expect(all.body.items).toHaveLength(8000);

    await write("update Invoice set Status = 'stale' where InvoiceId = 1");
    await answer(server, manager, run, true);
    await server.settled(run.id);
    expect([await closed(), (await taskOf(run)).changeSummary.count]).toEqual([0, 8001]);

    await answer(server, manager, run, true);
    await server.settled(run.id);
    expect(await closed()).toBe(8001);
  });

  test('a refund past the total ends its run with a sentence for the assistant', async () => {
    const { server, clerk, start, number } = await open(REFUND);
    const allowed = await start(5, { amount: 10 });
    await answer(server, clerk, allowed, true);
    await server.settled(allowed.id);

    expect((await start(5, { amount: 4 })).summary).toMatchObject({
      status: 'finished',
      message: 'The run finished at "Refused". Only $3.86 is left to refund.',
    });
    expect(await number('select sum(Amount) from CreditNote')).toBe(10);
  });
}
