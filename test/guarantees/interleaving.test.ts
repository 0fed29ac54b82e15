import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Guard } from '../../src/runtime/basis/guard.ts';
import { startServer } from '../support/server.ts';
import { flow, SHOP_SQL } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

/** The judge: the database notes the balance at the moment of each payment. A blocked customer's writes fail. */
const SQL = `${SHOP_SQL}
  create table payments (id integer primary key, kind text, stated text, balance integer);
  create trigger paid after update of note on customers when new.note is not null
    begin insert into payments (kind, stated, balance) values (new.country, new.note, old.balance); end;
  create trigger blocked before update of note on customers when old.status = 'blocked'
    begin select raise(abort, 'blocked'); end;`;

const READ = { id: 'read', type: 'get-data' };
const SHOWN = '${{ steps.read.balance }}';
const COUNT = {
  id: 'count',
  type: 'update-data',
  mode: 'auto',
  set: { visits: '${{ steps.read.visits + 1 }}' },
};
const pay = (kind, rest) => ({
  id: 'pay',
  type: 'update-data',
  set: { country: kind, note: `EUR ${SHOWN}` },
  ...rest,
});

const workflows = {
  confirmed: flow([READ, pay('confirmed', { prompt: `EUR ${SHOWN}` }), COUNT]),
  chosen: flow([
    READ,
    { id: 'choose', type: 'condition', mode: 'manual', prompt: `EUR ${SHOWN}`, options: [{ answer: 'Pay' }] },
    COUNT,
    pay('chosen', { mode: 'auto' }),
  ]),
};
const KINDS = Object.keys(workflows);

const moves = fc.array(
  fc.record({
    is: fc.constantFrom('start', 'answer', 'answer', 'answer', 'retry', 'balance', 'visit', 'block'),
    kind: fc.constantFrom(...KINDS),
    waits: fc.boolean(),
  }),
  { minLength: 20, maxLength: 30 },
);

async function checkInterleavings(start, { numRuns }) {
  const server = await start({ workflows, sql: SQL });
  const { admin, shop } = server;
  let balance = 0;
  // The server shares this process, so waiting for its lock must not block.
  shop.pragma('busy_timeout = 0');
  const outside = (sql) => vi.waitFor(() => shop.exec(sql), { interval: 2, timeout: 10_000 });

  async function play(picks) {
    await outside(
      `update customers set visits = 0, status = null, balance = ${++balance}; delete from payments`,
    );
    const runs = { confirmed: [], chosen: [] };
    const approved = new Map();
    let outsideVisits = 0;

    const latest = async (kind, seconds) =>
      runs[kind].length > 0 &&
      (await admin.get(`/api/runs/${runs[kind].at(-1)}?waitSeconds=${seconds}`)).body;
    const actions = {
      balance: () => outside(`update customers set balance = ${++balance}`),
      block: () => outside("update customers set status = case when status is null then 'blocked' end"),
      async visit() {
        await outside('update customers set visits = visits + 1');
        outsideVisits += 1;
      },
      async start(kind) {
        const { body } = await admin.post(`/api/workflows/${await server.idOf(kind)}/runs`, { recordId: 1 });
        if (body.runId) runs[kind].push(body.runId);
      },
      retry: (_, run) => run && admin.post(`/api/runs/${run.id}/retry`),
      async answer(kind, run) {
        const { stepIndex, prompt, options } = run?.summary?.question ?? {};
        if (!prompt) return;

        const { status } = await admin.post(`/api/runs/${run.id}/answer`, {
          stepIndex,
          confirm: true,
          answer: options?.[0],
        });
        if (status === 200 && !prompt.includes('is not done again'))
          approved.set(run.id, { kind, stated: prompt });
      },
    };

    for (const kind of KINDS) await actions.start(kind);
    for (const { is, kind, waits } of picks) await actions[is](kind, await latest(kind, waits ? 20 : 0));

    await outside('update customers set status = null');
    for (const kind of KINDS) {
      for (let run = await latest(kind, 20); run.runState !== 'finished'; run = await latest(kind, 20))
        await actions[run.summary.status === 'failed' ? 'retry' : 'answer'](kind, run);
    }

    const payments = shop.prepare('select kind, stated, balance from payments order by id').all();
    expect(server.customer(1).visits).toBe(outsideVisits + approved.size);
    expect(
      payments.filter(({ stated, balance }) => stated !== `EUR ${balance}.00`),
      'paid at another balance',
    ).toEqual([]);
    for (const kind of KINDS)
      expect(payments.filter((each) => each.kind === kind)).toMatchObject(
        runs[kind].map((id) => approved.get(id)),
      );
  }

  await fc.assert(fc.asyncProperty(moves, play), { seed: 20261227, numRuns, endOnFailure: true });
}

onEachStore((start) => {
  test('outside writes among runs, answers and retries lose no update, and change no approved write', () =>
    checkInterleavings(start, { numRuns: 12 }));
});

test('that test fails once the comparison is taken out', async () => {
  const check = vi.spyOn(Guard.prototype, 'check').mockResolvedValue();
  onTestFinished(() => check.mockRestore());

  await expect(checkInterleavings(startServer, { numRuns: 12 })).rejects.toMatchObject({
    cause: { message: expect.stringContaining('paid at another balance') },
  });
});
