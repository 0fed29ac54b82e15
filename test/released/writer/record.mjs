import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DAY_MS, openCopy } from '../sample/open.mjs';
import { ask } from '../sample/questions.mjs';

/** Longer than any pause between two notices, and than the chores of a start. */
const QUIET_MS = 3000;

/** The log comes first, since some of the other questions add to it. */
async function questionsFor({ facts, people }) {
  const runs = (await people.admin.get('/api/runs?limit=200')).items;
  const workflows = (await people.admin.get('/api/workflows')).items;
  const firing = workflows.filter(({ name }) => ['scheduled', 'watched'].includes(name));
  const lists = ['activity', 'users', 'workflows', 'runs?limit=200', 'inbox', 'inboxes'];

  return [
    ...lists.map((list) => `admin /api/${list}`),
    ...firing.map(({ id }) => `admin /api/workflows/${id}`),
    ...runs.map(({ id }) => `admin /api/runs/${id}/detail`),
    ...['admin', 'clerk', 'treasurer'].flatMap((name) => [`${name} /api/approvals`, `${name} /api/tasks`]),
    ...Object.values(facts.requests).map((id) => `admin /api/approvals/${id}`),
    `assistant /api/approvals/${facts.requests['pending proposal']}`,
    'assistant /api/workflow-orchestrator/mcp-workflows/runs',
    'clerk /api/tokens',
    'manager /api/me/notices',
  ];
}

/** Notes what the release answers from a copy of its store, one question a line. */
export async function recordAnswers(serve, folder, storeUrl) {
  const copy = await openCopy(serve, folder, { storeUrl, isPaused: true });
  const lines = [];
  await sleep(QUIET_MS);

  for (const question of await questionsFor(copy))
    lines.push(`${JSON.stringify(question)}: ${JSON.stringify(await ask(copy.people, question))}`);

  writeFileSync(join(folder, 'answers.json'), `{\n${lines.join(',\n')}\n}\n`);
  await copy.close();
}

/** Notes which notices the release sends from a copy of its store, a day later. */
export async function recordNotices(serve, folder, storeUrl) {
  const { receivers, close } = await openCopy(serve, folder, { storeUrl, laterMs: DAY_MS });

  for (let count = -1; count < receivers.received().length; await sleep(QUIET_MS))
    count = receivers.received().length;

  writeFileSync(join(folder, 'notices.json'), `${JSON.stringify(receivers.received(), null, 2)}\n`);
  await close();
}
