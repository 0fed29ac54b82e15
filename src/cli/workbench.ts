import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadActions } from '../actions/code/load.ts';
import { type App, createLog, openAccounts, openCompanyDatabase } from '../app.ts';
import type { Project } from '../config/project.ts';
import { Metrics } from '../metrics.ts';
import { embeddedQueue } from '../runtime/queues/embedded.ts';
import { Plans } from '../store/plans.ts';
import { Signals } from '../store/signals.ts';
import { TIMING } from '../timing.ts';

/** The parts for trying workflows with no server. The store is an empty one that lasts until `close`, and no receipts' table is made. */
export async function openWorkbench(project: Project): Promise<Pick<App, 'core' | 'close'>> {
  const log = createLog();
  const settings = { ...project.settings, receipts: false, store: undefined };
  const actions = await loadActions(project.dir);
  const database = await openCompanyDatabase({ ...project, settings }, log);
  const dir = mkdtempSync(join(tmpdir(), 'countersign-'));
  const accounts = await openAccounts({ ...project, dir, settings }, log);
  const { store } = accounts;

  return {
    core: {
      ...accounts,
      settings: { ...settings, whatExists: () => ({ catalog: database.catalog(), actions }) },
      secret: randomBytes(32),
      database,
      actions,
      plans: new Plans(store),
      queue: embeddedQueue(store),
      signals: new Signals(),
      metrics: new Metrics(),
      log,
      draining: new AbortController().signal,
      startedAt: Date.now(),
      timing: TIMING,
      url: () => settings.url ?? '',
    },
    async close() {
      await Promise.all([database.close(), store.close()]);
      rmSync(dir, { recursive: true });
    },
  };
}
