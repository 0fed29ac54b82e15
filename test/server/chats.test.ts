import { expect, test } from 'vitest';
import { payloadOf } from '../../src/notices/chats.ts';
import { startServer } from '../support/server.ts';
import { startService } from '../support/service.ts';
import { flow } from '../support/shop.ts';

test("a Teams workflow's address gets a card, with the link as its button", async () => {
  const { url, requests } = await startService(() => ({ status: 202 }));
  const server = await startServer({
    settings: {
      notify: { 'team:operations': { url: `${url}/workflows/1/triggers/manual/paths/invoke?sig=a` } },
    },
    workflows: { look: flow([{ id: 'look', type: 'guideline', prompt: 'Look' }]) },
  });
  const run = await server.run('look', 1);
  await expect.poll(() => requests.length, { timeout: 10_000 }).toBe(1);

  const content = {
    type: 'AdaptiveCard',
    body: [{ inlines: [{ type: 'TextRun', text: expect.stringContaining('is waiting') }] }],
    actions: [{ type: 'Action.OpenUrl', url: `${server.url}/runs/${run.id}` }],
  };
  expect(requests[0].body).toMatchObject({
    type: 'message',
    attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', content }],
  });
});

test.each([
  ['https://a.environment.api.powerplatform.com/b', undefined, ['type', 'attachments']],
  ['https://relay.example.com/a', 'teams', ['type', 'attachments']],
  ['https://chat.googleapis.com/v1/spaces/a/messages', undefined, ['text']],
  ['https://discord.com/api/webhooks/1/a', undefined, ['content', 'allowed_mentions', 'flags']],
  ['https://discord.com/api/webhooks/1/a/slack', undefined, ['text', 'unfurl_links']],
])('%s with the format %s is sent %j', (url, format, keys) =>
  expect(Object.keys(payloadOf('Waiting', url, format))).toEqual(keys),
);
