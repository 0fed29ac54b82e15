import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { loadSecret } from '../../src/config/secret.ts';
import { projectFolder } from './project-folder.ts';

it('creates one private key, which git ignores', () => {
  const dir = projectFolder();
  const folder = join(dir, '.countersign');
  const secret = loadSecret(dir, {});

  expect(loadSecret(dir, {})).toEqual(secret);
  expect(loadSecret(projectFolder(), {})).not.toEqual(secret);
  expect(readdirSync(folder).sort()).toEqual(['.gitignore', 'secret.key']);
  expect(statSync(join(folder, 'secret.key')).mode & 0o777).toBe(0o600);
});

it("gives a replica the same secret from the key file's text", () => {
  const [dir, replica] = [projectFolder(), projectFolder()];
  const secret = loadSecret(dir, {});
  const text = readFileSync(join(dir, '.countersign/secret.key'), 'utf8');

  expect(loadSecret(replica, { COUNTERSIGN_SECRET: text })).toEqual(secret);
  expect(loadSecret(projectFolder({ '.env': `COUNTERSIGN_SECRET=${text}` }), {})).toEqual(secret);
  expect(existsSync(join(replica, '.countersign'))).toBe(false);
});

it('refuses a short secret, and never replaces a damaged key', () => {
  expect(() => loadSecret(projectFolder(), { COUNTERSIGN_SECRET: 'short' })).toThrow('at least 32');
  expect(() => loadSecret(projectFolder({ '.countersign/secret.key': '' }), {})).toThrow('damaged');
});
