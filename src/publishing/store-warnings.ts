import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { inFile } from '../config/problems.ts';
import type { Project } from '../config/project.ts';
import type { Finding } from '../definition/check.ts';
import { locate, type Problem } from '../definition/yaml.ts';
import { locateStore } from '../store/open.ts';

export function warnOfStoreLeftBehind({ dir, settings, settingsFile }: Project): Problem[] {
  const [embedded, chosen] = [locateStore(dir), locateStore(dir, settings.store)];
  if (embedded.dialect !== 'sqlite' || !existsSync(embedded.path)) return [];
  if (chosen.dialect === 'sqlite' && chosen.path === embedded.path) return [];

  const finding: Finding = {
    path: ['store'],
    severity: 'warning',
    message: `${relative(dir, embedded.path)} holds an earlier store, whose users, runs and activity log are not in this one unless you have run "store move".`,
    suggestion: 'Remove "store" to go back to it, or move that file away once you no longer need it.',
  };

  return inFile(settingsFile.file, locate(settingsFile.text, [finding]));
}
