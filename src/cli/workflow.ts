import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { type Command, Option } from 'commander';
import { formatProblem } from '../config/problems.ts';
import { loadProject, loadWorkflowFiles } from '../config/project.ts';
import { readTextFile } from '../config/text-file.ts';
import { inboxesHandedTo, withInboxes } from '../definition/handovers.ts';
import { suggestionFor } from '../definition/suggest.ts';
import type { Workflow } from '../definition/workflow.ts';
import { parseWorkflow, workflowToYaml } from '../definition/yaml.ts';
import { CountersignError } from '../errors.ts';
import { findVersion, listWorkflows } from '../store/workflows.ts';
import { command, type DirOption, print, withAccounts } from './command.ts';

interface ImportOptions {
  collection?: string;
  pool?: string;
  lane?: string[];
}

async function readWorkflow(file: string, { collection, pool }: ImportOptions): Promise<Workflow> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new CountersignError('not_found', `There is no file ${file}.`);
  if (!['.yaml', '.yml'].includes(extname(file).toLowerCase())) {
    return (await import('../bpmn/index.ts')).importBpmn(readFileSync(file), { collection, pool });
  }
  if (pool !== undefined)
    throw new CountersignError('invalid_input', 'Only a BPMN file has pools. Leave out --pool.');

  const text = readTextFile(dirname(file), basename(file));
  const { workflow, problems } = typeof text === 'string' ? parseWorkflow(text) : { problems: [text] };
  if (workflow) return { ...workflow, collection: collection ?? workflow.collection };

  throw new CountersignError(
    'invalid_input',
    problems.map((problem) => formatProblem({ ...problem, file })).join('\n'),
  );
}

/** A long name keeps its end too, which may be all that tells it from another. */
function fileNameOf({ name }: Workflow): string {
  const words = name
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ['workflow'];

  const whole = words.join('-');

  return `${whole.length > 60 ? `${whole.slice(0, 40)}-${whole.slice(-19)}` : whole}.yaml`;
}

/** Each is written `LANE=INBOX`. */
function withLanes(workflow: Workflow, given: string[] = []): Workflow {
  const lanes = inboxesHandedTo(workflow);
  const pairs = given.map((text): [string, string] => {
    const [, lane = '', inbox] = /^\s*(.+?)\s*=\s*([^=]*[^=\s])\s*$/.exec(text) ?? [];
    if (!inbox) throw new CountersignError('invalid_input', `Write --lane "LANE=INBOX", not "${text}".`);
    if (lanes.includes(lane)) return [lane, inbox];

    throw new CountersignError(
      'invalid_input',
      `Nothing is handed over to a lane "${lane}". ${suggestionFor(lane, lanes)}`,
    );
  });

  return withInboxes(workflow, new Map(pairs));
}

function reportWhatIsLeft(workflow: Workflow): void {
  const unresolved = workflow.steps.flatMap((step) => step.unresolved ?? []);
  const inboxes = inboxesHandedTo(workflow).map((inbox) => JSON.stringify(inbox));

  if (inboxes.length > 0) {
    console.log(`It hands over to these inboxes: ${inboxes.join(', ')}.`);
    console.log('Give a team each of them in the settings, or import it with --lane "LANE=INBOX".');
  }
  if (unresolved.length === 0) return;

  console.log('It cannot be published until these are resolved. Each is under "unresolved" in the file:');
  for (const reason of unresolved) console.log(`- ${reason}`);
}

async function importWorkflow(file: string, options: DirOption & ImportOptions): Promise<void> {
  const workflow = withLanes(await readWorkflow(file, options), options.lane);
  const target = join(options.dir, 'workflows', fileNameOf(workflow));
  if (existsSync(target))
    throw new CountersignError('conflict', `${target} exists already. Move it away, or rename the workflow.`);

  const namesake = loadWorkflowFiles(options.dir).find((each) => each.workflow?.name === workflow.name);
  if (namesake) {
    const message = `${namesake.file} is named "${workflow.name}" already. Move it away, or rename the workflow.`;
    throw new CountersignError('conflict', message);
  }

  mkdirSync(join(options.dir, 'workflows'), { recursive: true });
  writeFileSync(target, workflowToYaml(workflow), { flag: 'wx' });
  console.log(`Wrote ${target}`);
  reportWhatIsLeft(workflow);
}

/** The files first, by workflow or file name, and then what was published from the editor. */
async function findByName(name: string, options: DirOption): Promise<Workflow> {
  const isWanted = (candidate: string): boolean =>
    candidate.normalize().toLowerCase() === name.normalize().toLowerCase();
  const files = loadProject(options.dir).workflowFiles;
  const inFile =
    files.find(({ workflow }) => workflow && isWanted(workflow.name)) ??
    files.find(({ file }) => isWanted(file.replace(/^workflows\/|\.\w+$/g, '')));
  if (inFile?.workflow) return inFile.workflow;

  return withAccounts(options, async ({ store }) => {
    const edited = (await listWorkflows(store)).filter(
      ({ file, archivedAt }) => file === null && archivedAt === null,
    );
    const stored = edited.find((each) => isWanted(each.name));
    const published = stored?.version && (await findVersion(store, stored.id, stored.version));
    if (published) return published.workflow;

    const names = [...files.flatMap(({ workflow }) => workflow ?? []), ...edited].map((each) => each.name);
    throw new CountersignError(
      'not_found',
      `There is no published workflow "${name}". There are: ${names.join(', ') || 'none'}.`,
    );
  });
}

export function addWorkflowCommands(program: Command): void {
  const workflow = program.command('workflow').description('import and export workflows');

  command(workflow, 'import <file>', 'turn a BPMN 2.0 or YAML file into a file in workflows/')
    .option('--collection <collection>', 'the collection that it runs on')
    .option('--pool <pool>', 'the name or id of the pool to take, if the diagram has several')
    .option(
      '--lane <lane=inbox>',
      "the inbox that takes a lane's work; repeatable",
      (text, all: string[] = []) => [...all, text],
    )
    .action(importWorkflow);

  command(workflow, 'export <name>', 'print a workflow')
    .addOption(new Option('--format <format>', 'the format').choices(['yaml', 'bpmn']).default('yaml'))
    .action(async (name: string, options: DirOption & { format: string }) => {
      const found = await findByName(name, options);
      const asBpmn = async (): Promise<string> => (await import('../bpmn/index.ts')).exportBpmn(found);

      await print(options.format === 'bpmn' ? await asBpmn() : workflowToYaml(found));
    });
}
