import { existsSync, mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { warnOfStranded } from '../access/renamed.ts';
import { ACTIONS_FILE, loadActions, strandedActions } from '../actions/code/load.ts';
import { checkProject, formatProblem } from '../config/check.ts';
import { writeProject } from '../config/init.ts';
import { likelyPersonalIn } from '../config/likely-personal.ts';
import { likelySecretsIn } from '../config/likely-secrets.ts';
import { loadProject, type Project } from '../config/project.ts';
import { describeSchedule } from '../config/schedule-words.ts';
import { databasesOf } from '../config/settings.ts';
import { firstCollection } from '../config/starter-files.ts';
import { listChoices } from '../data/choices.ts';
import { type DatabaseOptions, openDatabase } from '../data/open.ts';
import type { CompanyDatabase } from '../data/records.ts';
import type { Catalog } from '../definition/catalog.ts';
import type { Problem } from '../definition/yaml.ts';
import { CountersignError } from '../errors.ts';
import { warnOfStoreLeftBehind } from '../publishing/store-warnings.ts';
import { connect, locateStore } from '../store/open.ts';
import { command, type DirOption } from './command.ts';
import { counted } from './counted.ts';
import type { TestOptions } from './run-tests.ts';

const QUERY_SECONDS = 30;

/** With every field, hidden ones too, and without creating anything. */
async function inspect<Result>(
  dir: string,
  databases: Pick<DatabaseOptions, 'url' | 'databases' | 'keys' | 'relations'>,
  read: (database: CompanyDatabase) => Promise<Result>,
): Promise<Result> {
  const warn = (message: string): void => console.error(message);
  const database = await openDatabase({
    ...databases,
    dir,
    hiddenFields: {},
    receipts: false,
    querySeconds: QUERY_SECONDS,
    warn,
  });

  return read(database).finally(() => database.close());
}

export function readCatalog({ dir, settings }: Pick<Project, 'dir' | 'settings'>): Promise<Catalog> {
  return inspect(dir, databasesOf(settings), async (database) => database.catalog());
}

async function withFirstRecord(database: CompanyDatabase): Promise<{ catalog: Catalog; recordId?: string }> {
  const catalog = database.catalog();
  const collection = firstCollection(catalog);
  const records = database.as({ can: () => true, scope: () => undefined });
  const page = collection && (await records.list(collection.name, { pagination: { size: 1, number: 1 } }));

  return { catalog, recordId: page?.records[0]?.id };
}

function sayHowToOfferViews({ leftOut }: Catalog): void {
  const keyless = leftOut.filter(({ needsKey }) => needsKey).map(({ name }) => name);
  if (keyless.length === 0) return;

  console.log(
    `Without a key, and so not offered: ${listChoices(keyless)}. To offer one read-only, name the columns that ` +
      `tell its rows apart in countersign.yaml: collections: { ${JSON.stringify(keyless[0])}: { key: [COLUMN] } }`,
  );
}

async function init(options: DirOption & { database: string }): Promise<void> {
  const dir = resolve(options.dir);
  const { catalog, recordId } = await inspect(dir, { url: options.database }, withFirstRecord);
  mkdirSync(dir, { recursive: true });

  for (const file of writeProject(dir, options.database, catalog, recordId)) console.log(`Wrote ${file}`);
  console.log(`Found ${counted(catalog.collections.size, 'collection')}.`);
  for (const { name, reason } of catalog.leftOut) console.log(`Left out ${name}: ${reason}`);
  sayHowToOfferViews(catalog);
  const secrets = likelySecretsIn(catalog).flatMap(({ collection, fields }) =>
    fields.map((field) => `${collection}.${field}`),
  );
  if (secrets.length > 0)
    console.log(`Hid what looks like a secret: ${secrets.join(', ')}. See hiddenFields in countersign.yaml.`);
  const personal = likelyPersonalIn(catalog).map(({ collection, field }) => `${collection}.${field}`);
  if (personal.length > 0)
    console.log(
      `These look personal: ${listChoices(personal)}. To mask them, uncomment maskedFields in countersign.yaml.`,
    );
  console.log('\nNext: `npx countersign serve`, which prints a link that creates the first admin.');
}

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

async function check(options: DirOption & { json?: boolean }): Promise<void> {
  const project = loadProject(options.dir);
  const catalog = await readCatalog(project);
  const actions = await loadActions(project.dir);
  const tools = (await import('../operations/registry.ts')).TOOLS.map(({ name }) => name);
  const problems: Problem[] = [
    ...strandedActions(actions, catalog).map((message) => ({ file: ACTIONS_FILE, line: 1, message })),
    ...checkProject(project, catalog, actions, tools),
    ...warnOfStoreLeftBehind(project),
    ...(await warningsFromStore(project)),
  ];
  const errors = problems.filter(({ severity }) => severity !== 'warning');

  if (options.json) console.log(JSON.stringify(problems, null, 2));
  else for (const problem of problems) console.log(formatProblem(problem));
  if (!options.json) sayHowToOfferViews(catalog);

  if (errors.length > 0)
    throw new CountersignError('invalid_input', `Found ${counted(errors.length, 'problem')}.`);
  if (options.json) return;

  sayWhenSchedulesFire(project);
  console.log(`The settings and ${counted(project.workflowFiles.length, 'workflow file')} fit the database.`);
}

export function addProjectCommands(program: Command): void {
  command(program, 'init', 'write countersign.yaml and a first workflow for a database')
    .requiredOption('--database <url>', 'sqlite:FILE (from the project folder), postgres://… or mysql://…')
    .action(init);

  command(program, 'check', 'check the settings and the workflows against the database')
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
