import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { inFile } from '../config/problems.ts';
import type { Project } from '../config/project.ts';
import type { Finding } from '../definition/check.ts';
import { childOf } from '../definition/graph.ts';
import type { Workflow } from '../definition/workflow.ts';
import { locate, type Problem } from '../definition/yaml.ts';
import { locateStore } from '../store/open.ts';
import type { Sql } from '../store/sql.ts';
import { findVersion, listCurrentVersions } from '../store/workflows.ts';
import { isPublishedAs } from './publish.ts';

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

/** A file that has not changed is not published again, so its steps keep running the versions that it was published with. */
export async function warnOfOldPins(sql: Sql, { workflowFiles }: Project): Promise<Problem[]> {
  const current = await listCurrentVersions(sql);
  const problems: Problem[] = [];

  async function oldPinsOf(file: string, workflow: Workflow): Promise<Finding[]> {
    const stored = current.find((each) => each.file === file);
    const published = stored && (await findVersion(sql, stored.id, stored.version));
    if (!published || !isPublishedAs(workflow, published)) return [];

    const findings: Finding[] = [];
    for (const { stepId, workflowId, version } of published.pins) {
      const index = workflow.steps.findIndex(({ id }) => id === stepId);
      const name = workflow.steps.map(childOf)[index];
      const child = current.find(({ id }) => id === workflowId);
      const childFile = workflowFiles.find((each) => each.workflow?.name === name)?.workflow;
      const isChanging = childFile && !isPublishedAs(childFile, await findVersion(sql, workflowId, version));
      if (child?.version === version && !isChanging) continue;

      findings.push({
        path: ['steps', index, 'workflow'],
        severity: 'warning',
        message: `This step runs version ${version} of "${name}", which has changed since.`,
        suggestion:
          'Change this workflow too, if only its description, to have it take up the latest version.',
      });
    }

    return findings;
  }

  for (const { file, text, workflow } of workflowFiles) {
    if (workflow) problems.push(...inFile(file, locate(text, await oldPinsOf(file, workflow))));
  }

  return problems;
}
