import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { loadProject } from '../../src/config/project.ts';
import { TIMING } from '../../src/timing.ts';
import { createProject } from '../support/server.ts';
import { PATIENTLY, wordsOf } from '../support/slack.ts';
import { ASKING, sendDue } from './notices.ts';
import { startWithSlack } from './slack.ts';

test('a post and an update wait for the Retry-After of a rate limit, and are not lost', async () => {
  const { slack, server, message } = await startWithSlack({ workflows: ASKING });
  const countOf = (method) => slack.calls.filter((each) => each === method).length;
  let run;

  for (const [method, cause] of [
    ['chat.postMessage', async () => (run = await server.run('ask', 1))],
    ['chat.update', () => server.answer(run)],
  ]) {
    slack.refuseOnce(method, 429, { 'retry-after': '120' });
    await cause();

    for (const [ms, count] of [
      [0, 1],
      [100_000, 1],
      [20_000, 2],
    ]) {
      server.advanceClock(ms);
      await sendDue(server);
      expect(countOf(method)).toBe(count);
    }
  }

  expect(wordsOf(await message())).toContain('This task is settled.');
});

test('notices that come together are one message, in which each task has its button until it is settled', async () => {
  const { slack, server, message, join } = await startWithSlack({
    workflows: ASKING,
    timing: { gatherMs: 60 * TIMING.gatherMs },
  });
  for (const id of [1, 2, 3]) await server.run('ask', id);
  await message();
  server.advanceClock(60 * TIMING.gatherMs);
  const gathered = await message(1);
  expect(gathered.text).toBe('2 notices');

  await slack.submit('clerk', await join('clerk', gathered), { 'Your answer': 'Decline' });
  await expect
    .poll(() => wordsOf(slack.messages[1]), PATIENTLY)
    .toMatch(/run 2 .*settled.*run 3 [^\n]*\nAnswer/s);
  expect((await server.settled(2)).runState).toBe('aborted');
});

test('the connection is made again when Slack ends it, and after a refusal', async () => {
  const { slack, server, message } = await startWithSlack({ workflows: ASKING });
  await server.run('ask', 1);
  await slack.connected();

  slack.refuseOnce('apps.connections.open', 429, { 'retry-after': '1' });
  await slack.refresh();

  expect(wordsOf(await slack.click('clerk', await message()))).toContain('not linked');
  expect(slack.calls.filter((each) => each === 'apps.connections.open')).toHaveLength(3);
  expect(JSON.stringify(server.logs)).not.toMatch(/xapp-|xoxb-/);
});

test.each([
  [{ notify: { reviews: { slack: '#approvals' } } }, 'It needs a Slack app'],
  [{ slack: { botToken: 'xapp-1', appToken: 'xoxb-1' } }, 'begins with xoxb-'],
  [{ notify: { reviews: { slack: null } } }, 'in quotes'],
])('the settings %j are refused', (settings, message) => {
  expect(() => loadProject(createProject({ settings }).dir, {})).toThrow(message);
});

test("the docs' settings load, and their manifest has what the app uses", () => {
  const blocks = [...readFileSync('docs/slack.md', 'utf8').matchAll(/```yaml\n([^`]*)```/g)];
  const [settings, manifest] = blocks.map(([, text]) => parse(text));
  const env = { SLACK_BOT_TOKEN: 'xoxb-1', SLACK_APP_TOKEN: 'xapp-1' };

  expect(loadProject(createProject({ settings }).dir, env).settings.notify.payments.slack).toBe('#approvals');
  expect(manifest).toMatchObject({
    oauth_config: { scopes: { bot: ['chat:write'] } },
    settings: { interactivity: { is_enabled: true }, socket_mode_enabled: true },
  });
});
