import type { Catalog, Collection } from '../definition/catalog.ts';
import { type CheckContext, reviewWorkflow } from '../definition/check.ts';
import { checkNames } from '../definition/checks/context.ts';
import { fieldKey } from '../definition/masks/mask.ts';
import type { Workflow } from '../definition/workflow.ts';
import { locate, type Problem } from '../definition/yaml.ts';
import { checkIdentity, checkNesting } from './check-files.ts';
import { checkFieldsOfRoles, checkMasks } from './check-masks.ts';
import { checkRules } from './check-rules.ts';
import { checkHiddenCollections, checkRelations, checkRoles, checkSettings } from './check-settings.ts';
import { checkWebhooks } from './check-webhooks.ts';
import { hiddenFromAll } from './concealed.ts';
import { maskedUsesIn } from './masked-uses.ts';
import { inFile } from './problems.ts';
import type { Project } from './project.ts';
import { connectorsOf, inboxesOf, type Settings } from './settings.ts';

export { formatProblem } from './problems.ts';

type OnCollection = { name: string; collection: string };

function withoutHiddenFields(settings: Settings, catalog: Catalog): Collection[] {
  const hidden = hiddenFromAll(settings, catalog);

  return [...catalog.collections.values()].map((collection) => ({
    ...collection,
    fields: collection.fields.filter(({ name }) => !hidden.has(fieldKey(collection.name, name))),
  }));
}

function nameAndCollection({ name, collection }: OnCollection): OnCollection {
  return { name, collection };
}

export function checkContextOf(
  settings: Settings,
  catalog: Catalog,
  actions: OnCollection[],
  workflows: CheckContext['workflows'],
): CheckContext {
  return {
    collections: withoutHiddenFields(settings, catalog),
    segments: Object.fromEntries(
      Object.entries(settings.collections).map(([name, { segments }]) => [name, Object.keys(segments)]),
    ),
    teams: Object.keys(settings.teams),
    inboxes: inboxesOf(settings),
    roles: Object.keys(settings.roles),
    calendars: Object.keys(settings.calendars),
    connectors: connectorsOf(settings, 'mcp'),
    httpConnectors: connectorsOf(settings, 'http'),
    hasEmail: settings.email !== undefined,
    actions: actions.map(nameAndCollection),
    workflows: workflows.map(({ name, collection, inputs }) => ({ name, collection, inputs })),
  };
}

export function problemsOfRoles(project: Project, catalog: Catalog, actions: OnCollection[]): Problem[] {
  const { settings, settingsFile } = project;
  const context = checkContextOf(settings, catalog, actions, []);
  const findings = [
    ...checkRelations(settings, catalog),
    ...checkHiddenCollections(settings, catalog),
    ...checkRoles(settings, context),
    ...checkRules(settings, context),
    ...checkFieldsOfRoles(settings, catalog),
  ];

  return inFile(settingsFile.file, locate(settingsFile.text, findings));
}

/** What is wrong in the workflow files, and yet does not keep them from starting. */
export function lesserProblemsOf(
  { settings, workflowFiles }: Project,
  catalog: Catalog,
  actions: OnCollection[],
): Problem[] {
  const workflows = workflowFiles.flatMap(({ workflow }) => workflow ?? []);
  const context = checkContextOf(settings, catalog, actions, workflows);

  return workflowFiles.flatMap(({ file, text, workflow }) => {
    const findings = workflow ? reviewWorkflow(workflow, context).filter(({ severity }) => severity) : [];

    return inFile(file, locate(text, findings));
  });
}

/** The catalog must still have its hidden fields, or a misspelt one could not be told from a real one. */
export function checkProject(
  project: Project,
  catalog: Catalog,
  actions: OnCollection[],
  tools?: string[],
): Problem[] {
  const { settings, settingsFile, workflowFiles } = project;
  const workflows = workflowFiles.flatMap(({ workflow }) => workflow ?? []);
  const context = checkContextOf(settings, catalog, actions, workflows);
  const inSettings = [
    ...checkSettings(settings, catalog, context),
    ...checkWebhooks(settings, workflows),
    ...checkMasks(settings, catalog),
    ...checkFieldsOfRoles(settings, catalog),
    ...(tools ? checkNames('tool', settings.mcp.enabledTools, tools, ['mcp', 'enabledTools']) : []),
  ];

  const reviews = new Map(workflows.map((workflow) => [workflow, reviewWorkflow(workflow, context)]));
  const isSound = (workflow: Workflow): boolean =>
    reviews.get(workflow)?.every(({ severity }) => severity) === true;

  const inWorkflows = workflowFiles.flatMap(({ file, text, workflow, problems }, index) => {
    if (!workflow) return problems;

    const findings = [
      ...checkIdentity(workflow, workflowFiles.slice(0, index)),
      ...(reviews.get(workflow) ?? []),
      ...checkNesting(workflow, workflows),
    ];

    const uses = isSound(workflow)
      ? maskedUsesIn(workflow, workflows.filter(isSound), settings, catalog)
      : [];

    return inFile(file, locate(text, [...findings, ...uses]));
  });

  return [...inFile(settingsFile.file, locate(settingsFile.text, inSettings)), ...inWorkflows];
}
