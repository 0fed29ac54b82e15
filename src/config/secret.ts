import { randomBytes, randomUUID } from 'node:crypto';
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CountersignError } from '../errors.ts';
import { loadVariables } from './environment.ts';
import { ensureStateFolder, STATE_FOLDER, unlessPresent } from './state-folder.ts';

const MIN_SECRET_LENGTH = 32;

const KEY_FILE = 'secret.key';

/** The key is complete before it gets its name, and a link never replaces a file: of two racers, one wins. */
function createKeyFile(path: string): void {
  const draft = `${path}.${randomUUID()}`;

  try {
    writeFileSync(draft, `${randomBytes(32).toString('hex')}\n`, { mode: 0o600, flush: true });
    unlessPresent(() => linkSync(draft, path));
  } finally {
    rmSync(draft, { force: true });
  }
}

function readKeyFile(dir: string): string {
  try {
    const path = join(ensureStateFolder(dir), KEY_FILE);
    if (!existsSync(path)) createKeyFile(path);

    return readFileSync(path, 'utf8');
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    const message = `${STATE_FOLDER}/${KEY_FILE} cannot be read or created (${code}). Mend that, or set COUNTERSIGN_SECRET.`;

    throw new CountersignError('unavailable', message, { cause });
  }
}

/** The key file's text, put in COUNTERSIGN_SECRET, gives the same secret. */
export function loadSecret(dir: string, env: NodeJS.ProcessEnv = process.env): Buffer {
  const given = loadVariables(dir, env).get('COUNTERSIGN_SECRET');
  const secret = (given ?? readKeyFile(dir)).trim();
  if (secret.length >= MIN_SECRET_LENGTH) return Buffer.from(secret);

  throw new CountersignError(
    'invalid_input',
    given === undefined
      ? `${STATE_FOLDER}/${KEY_FILE} is damaged: it has fewer than ${MIN_SECRET_LENGTH} characters. Restore it from a backup.`
      : `COUNTERSIGN_SECRET needs at least ${MIN_SECRET_LENGTH} characters. "openssl rand -hex 32" makes one.`,
  );
}
