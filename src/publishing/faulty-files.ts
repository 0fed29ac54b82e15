import { checkProject } from '../config/check.ts';
import type { Project } from '../config/project.ts';
import type { Parts } from '../core.ts';
import type { Problem } from '../definition/yaml.ts';
import { listPublished, problemOf } from './published.ts';

export interface Faults {
  /** By file, the first thing for which `check` fails it. */
  problems: Map<string, Problem>;
  /** The ids of the workflows whose published version can run. */
  soundIds: Set<string>;
}

export async function faultsOfFiles(
  core: Parts<'settings' | 'store' | 'database' | 'actions' | 'plans'>,
  project: Project,
): Promise<Faults> {
  const errors = checkProject(project, core.database.catalog(), core.actions).filter(
    ({ severity }) => severity !== 'warning',
  );
  // What names a database that is down cannot be checked, and is not known to be broken either.
  const isUnchecked = Boolean(core.database.catalog().unread?.length);
  const sound = (await listPublished(core)).filter(({ plan }) => isUnchecked || !problemOf(core, plan));

  return {
    problems: new Map(errors.toReversed().map((problem) => [problem.file ?? '', problem])),
    soundIds: new Set(sound.map(({ stored }) => stored.id)),
  };
}
