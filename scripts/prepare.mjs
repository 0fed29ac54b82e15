// Lets `npm start` and `npm test` work on a fresh clone: installs when the lock file is newer, and builds when a source is.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const INSTALLED = 'node_modules/.package-lock.json';
/** Written by the last stage of the build. */
const BUILT = 'dist/web/index.html';
/** Written by its first stage, so it is the newer of the two after a build that failed. */
const BUILD_BEGUN = 'dist/package.d.ts';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const contentsOf = (folder) => [
  folder,
  ...readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
];

function isBuilt() {
  const begunAt = changedAt(BUILD_BEGUN);
  const sources = [
    INSTALLED,
    'package.json',
    'tsconfig.json',
    ...['src', 'web', 'scripts'].flatMap(contentsOf),
  ];

  return changedAt(BUILT) > begunAt && sources.every((path) => changedAt(path) < begunAt);
}

// Installing builds too, through the `prepare` script.
if (changedAt(INSTALLED) < changedAt('package-lock.json'))
  execSync('npm ci --include=dev', { stdio: 'inherit' });
else if (!isBuilt()) execSync('npm run build', { stdio: 'inherit' });
