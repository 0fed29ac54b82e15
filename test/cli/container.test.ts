import { execFileSync, spawnSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { mcpClient, overHttp } from '../support/clients.ts';
import { addUserTo, spawnServer } from '../support/command.ts';
import { createProject } from '../support/server.ts';

const canChangeUser = process.getuid?.() === 0 && spawnSync('setpriv', ['--version']).status === 0;

const REFUSING = `import { ActionRefusal, defineAction } from 'countersign';
export default [defineAction({ name: 'refund', collection: 'customers', run() { throw new ActionRefusal('Nothing was paid.'); } })];`;

/** What the Dockerfile copies into the image. Docker itself is not run. */
function copyPackage(to: string) {
  mkdirSync(to, { recursive: true });

  for (const [, name] of readFileSync('Dockerfile', 'utf8').matchAll(/^COPY --from=build \/app\/(\S+)/gm)) {
    if (name === 'node_modules') symlinkSync(realpathSync(name), join(to, name));
    else cpSync(name, join(to, name), { recursive: true });
  }
}

test.skipIf(!canChangeUser)("the image's command runs as 1000, or as the owner of a private .env", () => {
  const image = mkdtempSync(join(tmpdir(), 'countersign-image-'));
  onTestFinished(() => rmSync(image, { recursive: true }));
  chmodSync(image, 0o755);
  copyPackage(join(image, 'app'));
  symlinkSync(join(image, 'app/container/countersign'), join(image, 'countersign'));

  for (const [owner, mode, runsAs] of [
    [1234, 0o600, 1234],
    [0, 0o644, 1000],
  ]) {
    const files = {
      '.env': 'SHOP=sqlite:shop.db',
      'actions.mjs': `${REFUSING} console.log('uid', process.getuid());`,
    };
    const { dir, shop } = createProject({ files, settings: { database: '${SHOP}' } });
    shop.pragma('journal_mode = DELETE');
    execFileSync('chown', ['-R', `${owner}:${owner}`, dir]);
    chmodSync(dir, 0o755);
    chmodSync(join(dir, '.env'), mode);

    const { status, stdout, stderr } = spawnSync(join(image, 'countersign'), ['check'], {
      cwd: dir,
      encoding: 'utf8',
    });
    expect({ status, stdout, stderr }).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(`uid ${runsAs}`),
    });
  }
});

test.each(['no', 'its own'])(
  'an action of a project with %s copy of the package can refuse',
  async (copy) => {
    const { dir } = createProject({ files: { 'actions.mjs': REFUSING } });
    if (copy === 'its own') copyPackage(join(dir, 'node_modules/countersign'));

    const token = await (await addUserTo(dir, 'admin@example.com'))('assistant');
    const { url } = await spawnServer(dir);
    const assistant = await mcpClient(overHttp(url, token));
    onTestFinished(() => assistant.client.close());

    const input = { collectionName: 'customers', actionName: 'refund', recordIds: [1] };
    expect((await assistant.refusal('executeAction', input)).text).toContain('Nothing was paid.');
  },
);
