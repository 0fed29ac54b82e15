import { existsSync } from 'node:fs';
import type { Project } from '../config/project.ts';
import type { Core } from '../core.ts';
import { counted } from '../definition/counts.ts';
import { DIFFERENCES } from '../definition/differences.ts';
import { definitionOf } from '../definition/workflow.ts';
import { CountersignError } from '../errors.ts';
import type { Plan } from '../machine/run.ts';
import { plansOfFiles } from '../publishing/file-plans.ts';
import { listPublished } from '../publishing/published.ts';
import { type Impact, impactOf } from '../runs/impact/impact.ts';
import { missingMigrations } from '../store/migrate.ts';
import { connect, locateStore } from '../store/open.ts';
import { Plans, withDescendants } from '../store/plans.ts';
import { openWorkbench } from './workbench.ts';

export interface FileChange {
  file: string;
  name: string;
  change: 'new' | 'changed' | 'archived';
  impact?: Impact;
}

function contentOf(plan: Plan): string {
  return JSON.stringify(withDescendants(plan).map(({ workflow }) => definitionOf(workflow)));
}

async function compare(core: Core, project: Project): Promise<FileChange[]> {
  const plans = plansOfFiles(project);
  const left = new Set((await listPublished(core)).filter(({ stored }) => stored.file !== null));
  const changes: FileChange[] = [];

  for (const { file, workflow } of project.workflowFiles) {
    const next = plans.get(workflow?.name ?? '');
    if (!workflow || !next) continue;

    const { name, id } = workflow;
    const old =
      [...left].find(({ stored }) => (id ? stored.id === id.toLowerCase() : stored.file === file)) ??
      [...left].find(({ stored }) => stored.name === name);
    if (!old) changes.push({ file, name, change: 'new' });
    else if (contentOf(old.plan) !== contentOf(next))
      changes.push({
        file,
        name,
        change: 'changed',
        impact: await impactOf(core, undefined, old.plan, next),
      });
    if (old) left.delete(old);
  }

  return [
    ...changes,
    ...[...left].map(
      ({ stored }): FileChange => ({ file: stored.file ?? '', name: stored.name, change: 'archived' }),
    ),
  ];
}

/** What a start with these files would publish. The store is only read, and is never created or migrated. */
export async function diffOfFiles(project: Project): Promise<FileChange[]> {
  const location = locateStore(project.dir, project.settings.store);
  const hasStore = location.dialect === 'postgres' || existsSync(location.path);
  const { core, close } = await openWorkbench(project);
  const store = hasStore ? await connect(location, () => {}) : undefined;

  try {
    if (store && (await missingMigrations(store)).length > 0)
      throw new CountersignError(
        'conflict',
        '--diff needs a store that this release has opened. Start the server once.',
      );

    return await compare(store ? { ...core, store, plans: new Plans(store) } : core, project);
  } finally {
    await Promise.all([close(), store?.close()]);
  }
}

function linesOfImpact({ weakened, parked, comparedRuns, runs }: Impact): string[] {
  const idsByMessage = new Map<string, number[]>();
  for (const kind of DIFFERENCES) {
    for (const { runId, differences } of runs)
      for (const { message } of differences.filter((each) => each.kind === kind))
        idsByMessage.set(message, [...(idsByMessage.get(message) ?? []), runId]);
  }

  return [
    ...weakened.map(({ message }) => `Weaker: ${message}`),
    ...parked.map(
      ({ title, count }) =>
        `Parked at "${title}", and staying on the old version until moved: ${counted(count, 'run')}.`,
    ),
    `Compared with ${counted(comparedRuns, 'recent run')}${runs.length === 0 ? ', which would have gone the same way.' : ':'}`,
    ...[...idsByMessage].map(
      ([message, ids]) => `  ${ids.length === 1 ? 'Run' : 'Runs'} ${ids.join(', ')}: ${message}`,
    ),
  ];
}

export function printDiff(changes: FileChange[]): void {
  const verbs = { new: 'is new', changed: 'gets a new version', archived: 'is gone, and would be archived' };
  if (changes.length === 0) console.log('The files are as they were published.');

  for (const { file, name, change, impact } of changes) {
    console.log(`${file}: "${name}" ${verbs[change]}.`);
    for (const line of impact ? linesOfImpact(impact) : []) console.log(`  ${line}`);
  }
}
