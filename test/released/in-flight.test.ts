import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { verifyLog } from '../../src/audit/verify.ts';
import { serve } from '../../src/serve.ts';
import { createPostgresDatabase, hasPostgres } from '../support/postgres.ts';
import { answerRun, clientOf, startPathOf } from './sample/client.mjs';
import { DAY_MS, openCopy, readJson } from './sample/open.mjs';
import { ask } from './sample/questions.mjs';
import { unexpectedVisits } from './sample/visits.ts';

const HERE = import.meta.dirname;
/** The stores that writer/main.mjs wrote. */
const STORES = readdirSync(HERE).filter((name) => existsSync(join(HERE, name, 'answers.json')));
/** Past the time limit of all that was interrupted, and before any timer. */
const HOUR_MS = 3_600_000;

async function open(store: string, options: { laterMs?: number; isPaused?: boolean }) {
  const storeUrl = store.endsWith('-postgres') ? await createPostgresDatabase() : undefined;
  const copy = await openCopy(serve, join(HERE, store), { storeUrl, ...options });
  onTestFinished(copy.close);
  const { facts, people, shop } = copy;

  return {
    ...copy,
    ...people,
    run: (name: string) => people.admin.get(`/api/runs/${facts.runs[name]}/detail`),
    request: (name: string) => people.admin.get(`/api/approvals/${facts.requests[name]}`),
    approve: (name: string, more = {}, person = people.manager) =>
      person.send('POST', `/api/approvals/${facts.requests[name]}/decision`, {
        decision: 'approve',
        ...more,
      }),
    customer: (name: string) => shop.prepare('select * from customers where name = ?').get(name),
    setNote: (name: string, note: string) =>
      shop.prepare('update customers set note = ? where name = ?').run(note, name),
  };
}

type Copy = Awaited<ReturnType<typeof open>>;

const routeOf = (question: string) => question.split(' ')[1].replaceAll(/\d+/g, ':id');

/** Calls `visit` with each key's path, in which every item of a list is `#`, and keeps the keys for which it says so. */
function pruned(value: unknown, visit: (path: string) => unknown, path = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => pruned(item, visit, `${path}#`));
  if (typeof value !== 'object' || value === null) return value;

  const kept = Object.entries(value).filter(([key]) => visit(`${path}.${key}`));

  return Object.fromEntries(kept.map(([key, each]) => [key, pruned(each, visit, `${path}.${key}`)]));
}

/** Drops the keys that the release never had in that place on this route, since a later one may add to an answer. */
function withoutAdditions(answer: unknown, question: string, recorded: Record<string, unknown>) {
  const known = new Set<string>();
  for (const each of Object.keys(recorded))
    if (routeOf(each) === routeOf(question)) pruned(recorded[each], (path) => known.add(path));

  return pruned(answer, (path) => known.has(path));
}

/** An effect outside a run that the release left pending gets its outcome at the start, and no longer after a wait. */
function onceRecovered(entry: { status: string; runId: number | null }) {
  return entry.status === 'pending' && entry.runId === null
    ? { ...entry, status: 'unknown', detail: expect.stringContaining('It was interrupted') }
    : entry;
}

async function answerQuestions({ facts: { runs }, admin, manager, treasurer, run }: Copy) {
  const plain = ['assigned question', 'question put again', 'sub-workflow', 'for-each', 'early event'];
  for (const name of [...plain, 'parallel branches', 'step that needs approval'])
    await answerRun(admin, runs[name]);
  await answerRun(treasurer, runs.escalation);

  const { stepIndex } = (await run('one vote of two')).task;
  const again = await manager.send('POST', `/api/runs/${runs['one vote of two']}/answer`, {
    stepIndex,
    confirm: true,
  });
  expect(again.status, 'the first voter cannot be the second').toBe(409);
  await answerRun(admin, runs['one vote of two']);
}

async function mendRuns({ facts: { runs }, admin, run, setNote }: Copy) {
  setNote('failed step', 'Mended');
  await admin.post(`/api/runs/${runs['failed step']}/retry`);

  for (const name of ['unknown outcome', 'killed in an action']) {
    await expect.poll(async () => (await run(name)).isOutcomeUnknown, { message: name }).toBe(true);
    await admin.post(`/api/runs/${runs[name]}/mark-done`);
  }
}

async function fireTriggers({ facts, shop, webhook, customer }: Copy) {
  const add = shop.prepare('insert into customers (name, note) values (?, ?)');
  add.run('newly scheduled', 'Scheduled');
  add.run('newly watched', 'Watched');
  await webhook.post(facts.webhookPath, { record_id: add.run('new webhook run', null).lastInsertRowid });
  await webhook.post('/api/webhooks/event/verdict', {
    key: customer('event').id,
    data: { note: 'Came late' },
  });
}

async function approveRequests({ approve, request, setNote, treasurer }: Copy) {
  const expectCompleted = async (name: string, ...rest) =>
    expect(await approve(name, ...rest), name).toMatchObject({ status: 200, body: { status: 'completed' } });

  for (const name of ['action with a file', 'action with a key', 'global action', 'pending proposal'])
    await expectCompleted(name);
  await expectCompleted('bulk action', {}, treasurer);
  await expectCompleted('unannounced action', {}, treasurer);
  await expectCompleted('unannounced proposal');

  const changingLater = ['action whose record changes later', 'proposal whose row changes later'];
  for (const name of changingLater) setNote(name, 'Changed');

  for (const name of [...changingLater, 'action put again', 'proposal put again']) {
    expect((await approve(name, { revision: 0 })).status, name).toBe(409);
    expect(await request(name), name).toMatchObject({
      status: 'pending',
      revision: 1,
      changed: [{ field: 'note', before: null, after: 'Changed' }],
    });
    await expectCompleted(name, { revision: 1 });
  }
}

/** What a repeated call gets. The words beside a request's id are the server's own, and may change. */
function repeatOf(firstAnswer?: { approvalRequestId?: string }) {
  if (!firstAnswer)
    return { errors: [{ code: 'action_failed', detail: expect.stringContaining('interrupted') }] };

  return firstAnswer.approvalRequestId ? { approvalRequestId: firstAnswer.approvalRequestId } : firstAnswer;
}

/** Who is told what, with which link, however the notices are gathered into messages. */
function noticesIn(messages: string[]) {
  return messages
    .flatMap((message) => {
      const [, recipient, text] = /^(.+?): (.*)$/s.exec(message);

      return [...text.matchAll(/^(.+\.)[\n ](http\S+)/gm)].map(
        ([, line, link]) => `${recipient} ${line} ${link}`,
      );
    })
    .sort();
}

async function activeRuns({ admin }: Copy) {
  const { items } = await admin.get('/api/runs?limit=200');

  return items.filter(({ runState }) => !['finished', 'aborted'].includes(runState)).map(({ id }) => id);
}

async function expectSealed({ server, facts }: Copy) {
  expect((await verifyLog(server.core, facts.checkpoint)).problem).toBeUndefined();
}

describe.for(STORES)('the store %s', (store) => {
  const testIfPossible = test.skipIf(store.endsWith('-postgres') && !hasPostgres);

  testIfPossible('answers as the release itself did', async () => {
    const copy = await open(store, { isPaused: true });
    const { 'admin /api/activity': entries, ...recorded } = readJson(join(HERE, store), 'answers.json');

    // After the start, the triggers take a look and some interrupted entries get an outcome. Entries may be added.
    const storedEntries = async () =>
      (await ask(copy.people, 'admin /api/activity')).filter(({ id }) => id <= entries[0].id);
    await expect.poll(storedEntries).toMatchObject(entries.map(onceRecovered));
    await expect.poll(() => copy.admin.get('/api/workflows')).toMatchObject(recorded['admin /api/workflows']);

    for (const [question, answer] of Object.entries(recorded))
      expect
        .soft(withoutAdditions(await ask(copy.people, question), question, recorded), question)
        .toEqual(answer);

    const guest = clientOf(copy.url, { cookie: copy.facts.providedSession });
    expect(await guest.get('/api/me')).toMatchObject({ email: 'guest@example.com', usesSingleSignOn: true });
    await expectSealed(copy);
  });

  testIfPossible('sends the notices that the release had left, each once', async () => {
    const { receivers } = await open(store, { laterMs: DAY_MS });

    await expect
      .poll(() => noticesIn(receivers.received()))
      .toEqual(noticesIn(readJson(join(HERE, store), 'notices.json')));
  });

  testIfPossible('brings all its work to an end, and writes each change once', async () => {
    const copy = await open(store, { laterMs: HOUR_MS });
    const { facts, shop, clock, customer } = copy;
    const waitingForTime = ['timer', 'deadline', 'parallel branches'];

    await fireTriggers(copy);
    await answerQuestions(copy);
    await approveRequests(copy);
    await mendRuns(copy);
    await expect
      .poll(() => unexpectedVisits(shop))
      .toEqual(Object.fromEntries(waitingForTime.map((name) => [name, 0])));

    clock.laterMs += 7 * DAY_MS;
    await expect.poll(() => activeRuns(copy)).toEqual([]);

    expect(unexpectedVisits(shop)).toEqual({});
    expect(shop.prepare('select shipments from orders').pluck().all()).toEqual([1, 1, 1, 1]);
    expect(['event', 'early event', 'action with a file'].map((name) => customer(name).note)).toEqual([
      'Came late',
      'Came early',
      'scan.txt: A sample file',
    ]);
    for (const name of Object.keys(facts.runs))
      expect((await copy.run(name)).runState, name).toBe(name === 'aborted run' ? 'aborted' : 'finished');
    await expectSealed(copy);
  });

  testIfPossible('repeats nothing that was decided, interrupted or asked for with a key', async () => {
    const copy = await open(store, { laterMs: HOUR_MS });
    const { facts, admin, assistant, request, approve, customer } = copy;

    for (const name of ['running action', 'running proposal'])
      await expect.poll(async () => (await request(name)).status, { message: name }).toBe('unknown');
    for (const ending of ['completed', 'failed', 'rejected', 'unknown', 'erased', 'running']) {
      for (const name of [`${ending} action`, `${ending} proposal`])
        expect((await approve(name, {}, admin)).status, name).toBe(409);
    }

    for (const [name, { input, answer }] of Object.entries(facts.calls)) {
      const { body } = await assistant.send('POST', '/api/actions/execute', input);
      expect(body, name).toMatchObject(repeatOf(answer));
      expect(customer(name).visits, name).toBe(name === 'action with a key' ? 0 : 1);
    }

    const { id, workflowId } = await copy.run('finished run');
    const start = { recordId: customer('finished run').id, idempotencyKey: 'finished run' };
    expect(await assistant.post(startPathOf(workflowId), start)).toEqual({ runId: id, runState: 'finished' });

    const pendingOutsideRuns = async () =>
      (await ask({ admin }, 'admin /api/activity')).filter(
        ({ status, runId }) => status === 'pending' && !runId,
      );
    await expect.poll(pendingOutsideRuns).toEqual([]);
    await expectSealed(copy);
  });
});
