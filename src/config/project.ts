import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseDocument } from 'yaml';
import { readDocument, type TextRewriter } from '../definition/document/read.ts';
import type { Workflow } from '../definition/workflow.ts';
import { type Problem, parseWorkflow } from '../definition/yaml.ts';
import { CountersignError } from '../errors.ts';
import { loadVariables, substituting } from './environment.ts';
import { inFile, problemsError } from './problems.ts';
import { type Settings, settingsSchema } from './settings.ts';
import { readTextFile } from './text-file.ts';

export interface SourceFile {
  /** Relative to the project, with forward slashes: `workflows/kyc.yaml`. */
  file: string;
  text: string;
}

export interface WorkflowFile extends SourceFile {
  workflow?: Workflow;
  problems: Problem[];
}

export interface Project {
  /** Absolute. */
  dir: string;
  settings: Settings;
  settingsFile: SourceFile;
  workflowFiles: WorkflowFile[];
}

export const SETTINGS_NAME = /^countersign\.ya?ml$/i;

const WORKFLOWS_FOLDER = /^workflows$/i;

/** Editors and archivers leave copies whose names start with these characters. */
export const YAML_NAME = /^[^.~#].*\.ya?ml$/i;

export function namesIn(dir: string, pattern: RegExp): string[] {
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) return [];

  return readdirSync(dir)
    .filter((name) => pattern.test(name))
    .sort();
}

function readSettingsFile(dir: string): SourceFile {
  const [file, other] = namesIn(dir, SETTINGS_NAME);

  if (file === undefined) {
    throw new CountersignError(
      'invalid_input',
      `There is no countersign.yaml in ${dir}. Run "countersign init --database URL", or pass --dir.`,
    );
  }
  if (other !== undefined) {
    throw new CountersignError('invalid_input', `Both ${file} and ${other} hold settings. Keep one of them.`);
  }

  const text = readTextFile(dir, file);
  if (typeof text !== 'string') throw problemsError([text]);

  return { file, text };
}

function readWorkflowFile(dir: string, file: string): WorkflowFile {
  const text = readTextFile(dir, file);
  if (typeof text !== 'string') return { file, text: '', problems: [text] };

  const { workflow, problems } = parseWorkflow(text);

  return { file, text, workflow, problems: inFile(file, problems) };
}

export function loadWorkflowFiles(dir: string): WorkflowFile[] {
  return namesIn(dir, WORKFLOWS_FOLDER).flatMap((folder) =>
    namesIn(join(dir, folder), YAML_NAME).map((name) => readWorkflowFile(dir, `${folder}/${name}`)),
  );
}

/** The variable that the file's own `database` names need then not be set. */
function withDatabase(url: string, text: string, rewrite: TextRewriter): TextRewriter {
  const written = parseDocument(text).get('database');

  return (scalar) => {
    if (scalar.value !== written) return rewrite(scalar);
    scalar.value = url;

    return [];
  };
}

/** Broken settings throw. A broken workflow file is returned with its problems. */
export function loadProject(dir: string, env: NodeJS.ProcessEnv = process.env, database?: string): Project {
  const root = resolve(dir);
  const settingsFile = readSettingsFile(root);
  const substitute = substituting(loadVariables(root, env));
  const rewrite = database === undefined ? substitute : withDatabase(database, settingsFile.text, substitute);
  const { value: settings, problems } = readDocument(settingsFile.text, settingsSchema, rewrite);
  if (!settings) throw problemsError(inFile(settingsFile.file, problems));

  return { dir: root, settings, settingsFile, workflowFiles: loadWorkflowFiles(root) };
}
