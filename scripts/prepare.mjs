// Lets `npm start` and `npm test` work on a fresh clone: installs when the lock file is newer, then builds.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

const isInstalled = changedAt('node_modules/.package-lock.json') >= changedAt('package-lock.json');

// Installing builds too, through the `prepare` script.
execSync(isInstalled ? 'npm run build' : 'npm ci --include=dev', { stdio: 'inherit' });
