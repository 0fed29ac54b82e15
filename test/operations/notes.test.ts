import { expect, test } from 'vitest';
import { eraseValues } from '../../src/audit/erase.ts';
import { COMMAND_LINE } from '../../src/audit/log.ts';
import { applyRetention } from '../../src/runtime/chores/retention.ts';
import { startServer } from '../support/server.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';
import { startSmtp } from '../support/smtp.ts';
import { onEachStore } from '../support/stores.ts';

const DAY = 86_400_000;
const workflows = { ask: flow([ASK]), visit: flow([VISIT]), ship: flow([ASK], { collection: 'orders' }) };
const ANA = { collectionName: 'customers', recordId: 1 };

const textsOn = async (person, topic) =>
  (await person.get(`/api/notes?${new URLSearchParams(topic)}`)).body.items?.map(({ text }) => text);

test('a note is for those who may see its run or record, and tells only them', async () => {
  const smtp = await startSmtp();
  const server = await startServer({ workflows, settings: { email: smtp.settings } });
  const colleague = await server.person({ email: 'colleague@example.com' });
  const french = await server.person({ email: 'french@example.com', role: 'local', tags: { country: 'FR' } });
  const { id: runId } = await server.run('ask', 1);
  const text = 'Secret <b>call</b>: @Colleague@example.com, and @french@example.com.';

  for (const topic of [{ runId }, ANA]) {
    const added = await server.admin.post('/api/notes', { ...topic, text });
    expect(added.body).toMatchObject({
      text,
      by: { email: 'admin@example.com' },
      told: [{ id: colleague.user.id }],
    });
    expect(await textsOn(colleague, topic)).toEqual([text]);
    expect(await textsOn(french, topic)).toBeUndefined();
    expect((await french.post('/api/notes', { ...topic, text })).status).toBe(404);
  }
  for (const input of [{ text }, { runId, ...ANA, text }, { runId, text: ' ' }, { runId, text: 'a\0' }])
    expect((await server.admin.post('/api/notes', input)).status).toBe(400);

  await expect.poll(() => smtp.messages.length, { timeout: 10_000 }).toBeGreaterThan(0);
  expect(smtp.messages[0].recipients).toEqual(['colleague@example.com']);
  expect(JSON.stringify([smtp.messages, await server.activity()])).not.toContain('Secret');
});

onEachStore((start) => {
  test('erasure and retention reach notes', async () => {
    const server = await start({
      workflows,
      settings: { retention: { stepResultDays: 10, activityDays: 100 } },
    });
    const left = async () =>
      (await server.inStore('select body from notes order by id')).map(({ body }) => body);
    for (const [text, topic] of Object.entries({
      'on Ana': ANA,
      "on Ana's run": { runId: (await server.run('ask', 1)).id },
      'on Ben': { ...ANA, recordId: 2 },
      "on Ben's run": { runId: (await server.run('visit', 2)).id },
    }))
      await server.admin.post('/api/notes', { ...topic, text });

    expect((await eraseValues(server.core, COMMAND_LINE, 'customers', '1')).notes).toBe(2);
    expect(await left()).toEqual(['on Ben', "on Ben's run"]);

    for (const [days, expected] of [
      [11, ['on Ben']],
      [90, []],
    ]) {
      server.advanceClock(days * DAY);
      await applyRetention(server.core);
      expect(await left()).toEqual(expected);
    }
  });

  test('a record lists the open tasks on it and on its related records', async () => {
    const server = await start({ workflows });
    const tasksOn = async (person, topic) =>
      (await person.get(`/api/record-tasks?${new URLSearchParams(topic)}`)).body.items.map(
        ({ kind, collectionName, recordId }) => `${kind} ${collectionName} ${recordId}`,
      );
    for (const [name, id] of [
      ['ask', 1],
      ['ask', 2],
      ['ship', 2],
      ['ship', 3],
    ])
      await server.run(name, id);
    const assistant = await server.admin.assistant();
    await assistant.call('proposeChange', {
      reason: 'Sample',
      writes: [{ update: 'orders', id: '1', set: { status: 'sent' } }],
    });

    expect(await tasksOn(server.admin, ANA)).toEqual([
      'run customers 1',
      'run orders 2',
      'approval orders 1',
    ]);
    expect(await tasksOn(server.admin, { collectionName: 'orders', recordId: 3 })).toEqual([
      'run customers 2',
      'run orders 3',
    ]);
    expect(await tasksOn(await server.person({ role: 'local', tags: { country: 'PT' } }), ANA)).toEqual([
      'run customers 1',
    ]);
  });
});
