import { request } from 'node:http';
import { expect, test } from 'vitest';
import { countersign } from '../support/command.ts';
import { listenOnLoopback } from '../support/loopback.ts';
import { startServer } from '../support/server.ts';
import { flow, VISIT } from '../support/shop.ts';
import { overStdio } from './doors.ts';

test('the standalone server tells the model what a transport failure means, and stderr the detail', async () => {
  const server = await startServer({ workflows: { visit: flow([VISIT]) } });
  const forward = (incoming, onAnswer) =>
    incoming.pipe(
      request(server.url + incoming.url, { method: incoming.method, headers: incoming.headers }, onAnswer),
    );
  const behaviours = {
    pass: (incoming, outgoing) =>
      forward(incoming, (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers))),
    dropReply: (incoming, outgoing) => forward(incoming, () => outgoing.destroy()),
    badGateway: (_, outgoing) => outgoing.writeHead(502).end('<html>upstream 10.0.0.7:4300 is down</html>'),
    tooOld: (_, outgoing) => outgoing.writeHead(404).end('Cannot GET'),
    hang: () => {},
  };
  let behave = behaviours.pass;
  let stderr = '';
  const proxy = await listenOnLoopback((incoming, outgoing) => behave(incoming, outgoing));
  const assistant = await (await server.person()).assistant({
    transport(_, token) {
      const transport = overStdio(proxy.url, token, ['--timeout', '2']);
      transport.stderr.on('data', (text) => {
        stderr += text;
      });

      return transport;
    },
  });
  const start = { workflowId: await server.idOf('visit'), recordId: '1', idempotencyKey: 'once' };

  behave = behaviours.dropReply;
  expect((await assistant.refusal('triggerWorkflow', start)).text).toMatch(/may or may not have started/);
  await server.settled(1);
  behave = behaviours.pass;
  expect(await assistant.call('triggerWorkflow', start)).toEqual({ runId: '1', runState: 'finished' });
  expect(server.customer(1).visits).toBe(1);

  const refusals = {};
  for (const name of ['badGateway', 'tooOld', 'hang']) {
    behave = behaviours[name];
    refusals[name] = await assistant.refusal('listWorkflows');
  }
  proxy.close();
  // A connection that was kept alive fails in another way, and this call uses it up.
  await assistant.refusal('listWorkflows');
  refusals.refused = await assistant.refusal('listWorkflows');

  expect(refusals).toMatchObject({
    badGateway: { code: 'unavailable', retryable: true, text: expect.stringContaining('temporary') },
    tooOld: {
      code: 'unknown_route',
      retryable: false,
      text: expect.stringMatching(/older release.*Retrying will not help/),
    },
    hang: { code: 'timeout', retryable: true, text: expect.stringContaining('temporary') },
    refused: { code: 'unavailable', retryable: true, text: expect.stringContaining('temporary') },
  });
  expect(JSON.stringify(refusals)).not.toMatch(/10\.0\.0\.7|127\.0\.0\.1|ECONN|html/);
  await expect.poll(() => stderr).toMatch(/10\.0\.0\.7[\s\S]*ECONNREFUSED/);
});

test('without a token it says where to get one', async () => {
  const { code, stderr } = await countersign(['mcp', '--url', 'http://localhost:1'], {
    env: { COUNTERSIGN_TOKEN: '' },
  });

  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining('token create') });
});
