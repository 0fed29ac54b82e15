import { generateKeyPairSync } from 'node:crypto';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, inject, test } from 'vitest';
import { publicKeyOf } from '../../src/audit/evidence-file.ts';
import { countersign } from '../support/command.ts';
import { startServer } from '../support/server.ts';
import { flow, SHOP_SETTINGS } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

const workflows = {
  credit: flow([
    {
      id: 'credit',
      type: 'change',
      mode: 'confirm',
      title: 'Credit ${{ record.name }}',
      approval: { inbox: 'payments', count: 2 },
      writes: [{ update: 'customers', id: '${{ record.id }}', increment: { balance: 10 } }],
    },
  ]),
};
const newFolder = () => mkdtempSync(join(inject('scratchFolder'), 'auditor-'));

/** The verifier that the docs print, which imports nothing but `node:crypto`. */
async function outsideVerifier() {
  const [, source] = /```js\n(.*?)```/s.exec(readFileSync('docs/evidence.md', 'utf8'));
  const file = join(newFolder(), 'verifier.mjs');
  expect(source.match(/from '.*'/g)).toEqual(["from 'node:crypto'"]);
  writeFileSync(file, source);

  return (await import(pathToFileURL(file).href)).readEvidence;
}

async function approvedRun(start, settings = {}) {
  const server = await start({ workflows, settings });
  let run = await server.run('credit', 1);
  for (const name of ['one', 'two']) {
    const voter = await server.person({ email: `${name}@example.com`, team: 'finance', role: 'admin' });
    run = await server.answer(run, { confirm: true, comment: `Agreed by ${name}, é` }, voter);
  }

  return { server, path: `/api/runs/${run.id}/evidence` };
}

onEachStore((start) => {
  test('an outside verifier reads the version, the question, the votes and the effect, and refuses any changed byte', async () => {
    const { server, path } = await approvedRun(start);
    const readEvidence = await outsideVerifier();
    const key = publicKeyOf(server.core.secret);
    const file = Buffer.from((await server.admin.get(path)).body.content);
    const changes = [
      { collection: 'customers', recordId: '1', before: { balance: '99.50' }, after: { balance: '109.50' } },
    ];
    const evidence = readEvidence(file, key);

    expect(evidence.workflows).toMatchObject([{ version: 1, definition: { name: 'credit' } }]);
    expect(evidence.steps[0]).toMatchObject({
      question: { title: 'Credit Ana Sample', changes, approval: { count: 2 } },
      votes: [{ email: 'one@example.com', comment: 'Agreed by one, é' }, { email: 'two@example.com' }],
    });
    expect(evidence.activity.at(-1)).toMatchObject({ status: 'completed', changes });
    expect(file.toString()).not.toContain('hash-of');
    expect((await server.activity())[0].label).toBe('read the evidence of run 1');

    for (const at of file.keys()) {
      const altered = Buffer.from(file);
      altered[at] ^= 1;
      expect(() => readEvidence(altered, key)).toThrow('Not genuine');
    }
  });
});

test('the commands sign and verify, and verifying needs no project', async () => {
  const { server } = await approvedRun(startServer);
  const dir = newFolder();
  const printed = async (...args) => (await countersign(['audit', ...args, '--dir', server.dir])).stdout;
  const [key, evidence] = [await printed('key'), await printed('evidence', '1')];

  function verify(content, pem) {
    writeFileSync(join(dir, 'run.json'), content);
    writeFileSync(join(dir, 'key.pem'), pem);

    return countersign([
      'audit',
      'verify',
      '--dir',
      dir,
      '--evidence',
      join(dir, 'run.json'),
      '--key',
      join(dir, 'key.pem'),
    ]);
  }
  const otherKey = generateKeyPairSync('ed25519').publicKey.export({ format: 'pem', type: 'spki' });
  const refusal = (text) => ({ code: 1, stderr: expect.stringContaining(text) });

  expect(await verify(evidence, key)).toMatchObject({ code: 0, stdout: expect.stringContaining('run 1') });
  expect(await verify(evidence.replace('109.50', '109.51'), key)).toMatchObject(refusal('altered'));
  expect(await verify(evidence, otherKey)).toMatchObject(refusal('another key'));
  expect(await verify(JSON.stringify(JSON.parse(evidence)), key)).toMatchObject(refusal('reformatted'));
  expect(await verify(evidence, 'no key')).toMatchObject(refusal('no Ed25519'));
  expect(await countersign(['audit', 'verify', '--key', 'key.pem'])).toMatchObject(refusal('both'));
  expect(await countersign(['audit', 'evidence', '9', '--dir', server.dir])).toMatchObject(
    refusal('no run 9'),
  );
});

test('it is for those who may read all of it, has their masks on, and never covers an altered entry', async () => {
  const admin = {
    collections: { '*': { ...SHOP_SETTINGS.roles.admin.collections['*'], reveal: ['name', 'balance'] } },
  };
  const { server, path } = await approvedRun(startServer, {
    collections: { customers: { maskedFields: { name: {}, balance: {} } } },
    roles: { ...SHOP_SETTINGS.roles, admin },
  });
  const asks = async (profile) => (await server.person(profile)).get(path);
  const printed = async (...args) =>
    (await countersign(['audit', 'evidence', '1', '--dir', server.dir, ...args])).stdout;

  expect((await asks({ level: 'manager', role: 'admin' })).status).toBe(403);
  expect((await asks({ level: 'admin', role: 'local', tags: { country: 'FR' } })).status).toBe(403);
  for (const text of [(await asks({ level: 'admin', role: 'reader' })).body.content, await printed()]) {
    expect(text).toContain('Credit ••••');
    expect(text).not.toMatch(/Ana|109\.5/);
  }
  expect(await printed('--unmasked')).toContain('Credit Ana Sample');

  await server.inStore("update activity_values set changes = replace(changes, '109.50', '100.00')");
  expect((await server.admin.get(path)).text).toContain('was altered');
});
