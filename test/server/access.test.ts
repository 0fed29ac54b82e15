import { expect, test } from 'vitest';
import { setUserDisabled } from '../../src/access/accounts.ts';
import { COMMAND_LINE } from '../../src/audit/log.ts';
import { OPERATIONS } from '../../src/operations/registry.ts';
import { LEVELS } from '../../src/vocabulary.ts';
import { startServer } from '../support/server.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';
import { ACCESS, LEVELS_ALLOWED, NOT_BY_TEAM, OTHER_TEAM } from './access-table.ts';

const workflows = { private: flow([VISIT, ASK], { teams: ['operations'] }) };

function send(client, { method, path }, input = {}) {
  const rest = { ...input };
  const filled = path.replace(/:(\w+)/g, (_, name) => {
    delete rest[name];

    return input[name] ?? '1';
  });

  return method === 'GET'
    ? client.get(`${filled}?${new URLSearchParams(rest)}`)
    : client.send(method, filled, rest);
}

test('the table names every operation', () => {
  const names = OPERATIONS.map(({ name }) => name).sort();

  expect(Object.values(ACCESS).flat().sort()).toEqual(names);
  expect([...Object.keys(OTHER_TEAM), ...NOT_BY_TEAM].sort()).toEqual(
    [...ACCESS.person, ...ACCESS.tool, ...ACCESS.webhook].sort(),
  );
});

test('every operation refuses exactly the callers that the table leaves out', async () => {
  const server = await startServer({ workflows });
  const disabled = await server.person({ level: 'admin', role: 'admin' });
  await setUserDisabled(server.core, COMMAND_LINE, disabled.user, true);

  const callers = [
    { name: 'no credential', client: server.anonymous, allowed: ['anyone'] },
    { name: 'a disabled admin', client: disabled, allowed: [] },
    {
      name: "an admin's webhook token",
      client: await server.admin.withToken('webhook'),
      allowed: ['anyone', 'webhook'],
    },
    {
      name: "an admin's assistant",
      client: await server.admin.withToken('assistant'),
      allowed: ['anyone', 'tool'],
    },
  ];
  for (const level of LEVELS) {
    const powers = Object.keys(LEVELS_ALLOWED).filter((power) => LEVELS_ALLOWED[power].includes(level));
    callers.push({
      name: level,
      client: await server.person({ level }),
      allowed: ['anyone', 'webhook', 'tool', 'person', ...powers],
    });
  }

  for (const operation of OPERATIONS.filter(({ name }) => !ACCESS.anyone.includes(name))) {
    for (const { name, client, allowed } of callers) {
      const { status } = await send(client, operation, { id: 0 });
      const isAllowed = allowed.some((group) => ACCESS[group].includes(operation.name));

      expect([operation.name, name, status === 401 || status === 403]).toEqual([
        operation.name,
        name,
        !isAllowed,
      ]);
      expect(status).toBeLessThan(500);
    }
  }
});

test("no operation shows or changes another team's workflow, run, token or log", async () => {
  const server = await startServer({ workflows });
  const workflowId = await server.idOf('private');
  const insider = await server.person({ email: 'insider@example.com' });
  const outsider = await server.person({ team: 'finance' });
  await (await insider.assistant({ name: 'private assistant' })).call('triggerWorkflow', {
    workflowId,
    recordId: 1,
    waitSeconds: 20,
  });

  const { webhookUrl } = (await server.admin.get(`/api/workflows/${workflowId}`)).body;
  const theirs = {
    workflowId,
    tokenId: insider.tokenId,
    userId: insider.user.id,
    signedId: webhookUrl.split('/').at(-1),
  };
  const before = await server.settled(1);

  for (const operation of OPERATIONS.filter(({ name }) => OTHER_TEAM[name])) {
    const [expected, input] = OTHER_TEAM[operation.name](theirs);
    const { status, text } = await send(outsider, operation, input);

    expect([operation.name, status]).toEqual([operation.name, expected]);
    expect(text, operation.name).not.toMatch(/private|insider/);
  }
  expect(await server.settled(1)).toEqual(before);
  expect((await insider.get('/api/runs')).body.items).toHaveLength(1);
});
