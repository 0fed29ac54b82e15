import { writeFileSync } from 'node:fs';
import { checkProject, formatProblem, problemsOfRoles } from '../config/check.ts';
import { problemsError } from '../config/problems.ts';
import { loadProject, type Project } from '../config/project.ts';
import { loadTestFiles, type TestFile } from '../config/test-files.ts';
import { counted } from '../definition/counts.ts';
import { CountersignError } from '../errors.ts';
import type { OpenRun } from '../runs/open-run.ts';
import { unreachedIn } from '../runtime/cases/coverage.ts';
import { describeFailure } from '../runtime/cases/failure.ts';
import { junitOf, type Reported } from '../runtime/cases/junit.ts';
import { ProjectCases } from '../runtime/cases/project-cases.ts';
import { openWorkbench } from './workbench.ts';

export interface TestOptions {
  dir: string;
  database?: string;
  junit?: string;
}

type Result = Reported & { open?: OpenRun };

async function* resultsOf(cases: ProjectCases, files: TestFile[]): AsyncGenerator<Result> {
  for (const { file, problems, cases: inFile } of files) {
    if (problems.length > 0)
      yield {
        file,
        line: 1,
        name: 'The file can be read',
        seconds: 0,
        failures: problems.map(formatProblem),
      };

    for (const { testCase, lineOf } of inFile) {
      const began = performance.now();
      const { failures, open } = await cases.run(testCase);

      yield {
        file,
        open,
        line: lineOf(['name']),
        name: testCase.name,
        seconds: (performance.now() - began) / 1000,
        failures: failures.map((failure) => `${file}:${lineOf(failure.path)}: ${describeFailure(failure)}`),
      };
    }
  }
}

function printCoverage({ workflowFiles }: Project, runs: OpenRun[], isPartial: boolean): void {
  for (const workflow of workflowFiles.flatMap((file) => file.workflow ?? [])) {
    const unreached = unreachedIn(workflow, runs);

    if (unreached?.length) console.log(`Not reached in "${workflow.name}": ${unreached.join(', ')}.`);
    if (!unreached && !isPartial) console.log(`No case runs "${workflow.name}".`);
  }
}

export async function runTests(named: string[], { dir, database, junit }: TestOptions): Promise<void> {
  const project = loadProject(dir, process.env, database);
  const files = loadTestFiles(project.dir, named);
  if (files.length === 0)
    throw new CountersignError('not_found', `There is no test file in ${project.dir}/tests.`);

  const { core, close } = await openWorkbench(project);
  const results: Result[] = [];

  try {
    const problems = checkProject(project, core.database.catalog(), core.actions);
    const cases = new ProjectCases(core, project, problems);
    // A case would fail for these, at its own line.
    const ofRoles = problemsOfRoles(project, core.database.catalog(), core.actions);
    if (ofRoles.some(({ severity }) => severity !== 'warning')) throw problemsError(ofRoles);

    for await (const result of resultsOf(cases, files)) {
      results.push(result);
      console.log(
        `${result.failures.length > 0 ? 'FAIL' : 'ok  '} ${result.file}: ${JSON.stringify(result.name)}`,
      );
      for (const failure of result.failures) console.log(failure.replace(/^/gm, '     '));
    }
  } finally {
    await close();
  }

  const failed = results.filter(({ failures }) => failures.length > 0).length;
  printCoverage(
    project,
    results.flatMap(({ open }) => open ?? []),
    named.length > 0,
  );
  if (junit !== undefined) writeFileSync(junit, junitOf(results));
  console.log(`${counted(results.length, 'case')}: ${results.length - failed} passed, ${failed} failed.`);
  if (failed > 0) process.exitCode = 1;
}
