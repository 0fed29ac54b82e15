import { expect, test } from 'vitest';
import { startService } from '../support/service.ts';
import { SHOP_SQL } from '../support/shop.ts';
import { startSmtp } from '../support/smtp.ts';
import { onEachStore } from '../support/stores.ts';
import { ASKING, named, sendDue, WAITING } from './notices.ts';

const GATHER_MS = 600_000;
const MANY = `${SHOP_SQL} with recursive ids (id) as (select 4 union all select id + 1 from ids where id < 420)
  insert into customers (id, name) select id, 'Sample' from ids;`;

onEachStore((start) => {
  async function startGathering() {
    const [smtp, chat] = [await startSmtp(), await startService()];
    const server = await start({
      sql: MANY,
      workflows: ASKING,
      settings: { email: smtp.settings, notify: { reviews: { email: true, url: chat.url } } },
      timing: { gatherMs: GATHER_MS },
    });

    async function sentAfter(ms) {
      server.advanceClock(ms);
      await sendDue(server);

      return { emails: smtp.messages.splice(0), posts: chat.requests.splice(0).map(({ body }) => body.text) };
    }

    return { server, sentAfter };
  }

  test('of 415 notices the first goes at once, and the rest are one message with a count and a link', async () => {
    const { server, sentAfter } = await startGathering();
    const recordIds = Array.from({ length: 415 }, (_, index) => String(index + 1));
    await (await server.admin.assistant()).call('triggerWorkflowBatch', {
      workflowId: await server.idOf('ask'),
      recordIds,
    });
    await expect
      .poll(() => server.inStore('select run_id from waits'), { timeout: 25_000 })
      .toHaveLength(415);

    const first = await sentAfter(0);
    expect([...first.emails.map(({ subject }) => subject), ...first.posts]).toEqual(
      Array(2).fill(expect.stringMatching(/^ask: run \d+ is waiting/)),
    );

    const inbox = expect.stringContaining(`${server.url}/inbox`);
    const rest = await sentAfter(GATHER_MS);
    expect(rest).toMatchObject({
      emails: [{ subject: '414 notices from Countersign', text: inbox }],
      posts: [inbox],
    });
    expect(rest.posts[0]).toMatch(/^414 notices/);

    await server.run('ask', 416);
    expect(await sentAfter(5 * GATHER_MS)).toEqual({ emails: [], posts: [] });
    expect((await sentAfter(GATHER_MS)).emails).toMatchObject([{ subject: WAITING.replace('1', '416') }]);
  });

  test('an email that says a task waits is dropped once that is decided, from a digest too', async () => {
    const { server, sentAfter } = await startGathering();
    await (await named(server, 'daily')).send('PUT', '/api/me/notices', { choice: 'daily' });
    server.advanceClock(86_400_000 - (Date.now() % 86_400_000) + 12 * 3_600_000);
    const runs = [await server.run('ask', 1), await server.run('ask', 2), await server.run('ask', 3)];
    await sentAfter(0);

    for (const run of runs.slice(0, 2)) await server.answer(run);
    const { emails } = await sentAfter(86_400_000);

    expect(emails.map(({ text }) => text.match(/runs\/\d+/g))).toEqual([['runs/3'], ['runs/3']]);
  });
});
