import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { warnOfStranded } from '../access/renamed.ts';
import { ACTIONS_FILE, loadActions, strandedActions } from '../actions/code/load.ts';
import { checkProject, formatProblem } from '../config/check.ts';
import { loadProject, type Project } from '../config/project.ts';
import { describeSchedule } from '../config/schedule-words.ts';
import { counted } from '../definition/counts.ts';
import type { Problem } from '../definition/yaml.ts';
import { CountersignError } from '../errors.ts';
import { warnOfStoreLeftBehind } from '../publishing/store-warnings.ts';
import { connect, locateStore } from '../store/open.ts';
import { command, type DirOption } from './command.ts';
import { init } from './init.ts';
import { readCatalog, sayHowToOfferViews } from './inspect.ts';
import type { TestOptions } from './run-tests.ts';

/** The store is not created or migrated, and need not be within reach: a check often runs far from the server. */
async function warningsFromStore(project: Project): Promise<Problem[]> {
  const location = locateStore(project.dir, project.settings.store);
  if (location.dialect === 'sqlite' && !existsSync(location.path)) return [];

  try {
    const store = await connect(location, () => {});

    return await warnOfStranded(store, project.settings).finally(() => store.close());
  } catch {
    console.error(
      'The store could not be read, so its runs, users and pinned sub-workflows were not checked.',
    );

    return [];
  }
}

function sayWhenSchedulesFire({ settings, workflowFiles }: Project): void {
  for (const { file, workflow } of workflowFiles) {
    const schedule = workflow?.triggers?.schedule;
    if (typeof schedule === 'object') console.log(`${file} starts: ${describeSchedule(settings, schedule)}.`);
  }
}

async function check(options: DirOption & { json?: boolean; diff?: boolean }): Promise<void> {
  const project = loadProject(options.dir);
  const catalog = await readCatalog(project);
  const actions = await loadActions(project.dir);
  const tools = (await import('../operations/registry.ts')).TOOL_NAMES;
  const problems: Problem[] = [
    ...strandedActions(actions, catalog).map((message) => ({ file: ACTIONS_FILE, line: 1, message })),
    ...checkProject(project, catalog, actions, tools),
    ...warnOfStoreLeftBehind(project),
    ...(await warningsFromStore(project)),
  ];
  const errors = problems.filter(({ severity }) => severity !== 'warning');

  const diff = options.diff && errors.length === 0 ? await import('./diff.ts') : undefined;
  const changes = await diff?.diffOfFiles(project);

  if (options.json) console.log(JSON.stringify(options.diff ? { problems, changes } : problems, null, 2));
  else for (const problem of problems) console.log(formatProblem(problem));
  if (!options.json) sayHowToOfferViews(catalog);

  if (errors.length > 0)
    throw new CountersignError('invalid_input', `Found ${counted(errors.length, 'problem')}.`);
  if (options.json) return;

  sayWhenSchedulesFire(project);
  console.log(`The settings and ${counted(project.workflowFiles.length, 'workflow file')} fit the database.`);
  if (changes) diff?.printDiff(changes);
}

export function addProjectCommands(program: Command): void {
  command(program, 'init', 'write countersign.yaml and a first workflow for a database')
    .requiredOption('--database <url>', 'sqlite:FILE (from the project folder), postgres://… or mysql://…')
    .action(init);

  command(program, 'check', 'check the settings and the workflows against the database')
    .option('--diff', 'also say what publishing the files would change')
    .option('--json', 'print JSON')
    .action(check);

  command(
    program,
    'test [files...]',
    'run the cases in tests/ against the database, and roll every write back',
  )
    .option('--database <url>', 'in place of the one in the settings')
    .option('--junit <file>', 'also write the results as JUnit XML')
    .action(async (files: string[], options: TestOptions) =>
      (await import('./run-tests.ts')).runTests(files, options),
    );
}
