import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const STATE_FOLDER = '.countersign';

/** Runs a step that creates a file, and says whether it did: false if the file was already there. */
export function unlessPresent(create: () => void): boolean {
  try {
    create();

    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;

    throw error;
  }
}

/** The folder ignores itself, so the key and the store stay out of git in any project. */
export function ensureStateFolder(dir: string): string {
  const folder = join(dir, STATE_FOLDER);

  mkdirSync(folder, { recursive: true, mode: 0o700 });
  unlessPresent(() => writeFileSync(join(folder, '.gitignore'), '*\n', { flag: 'wx' }));

  return folder;
}
