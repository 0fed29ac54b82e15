import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'dotenv';
import type { Catalog } from '../definition/catalog.ts';
import { CountersignError } from '../errors.ts';
import { ENV_FILE, loadVariables } from './environment.ts';
import { jsonSchemaFiles } from './json-schemas.ts';
import { likelySecretsIn, withoutSecrets } from './likely-secrets.ts';
import { namesIn, SETTINGS_NAME } from './project.ts';
import { firstCollection, starterSettings, starterTests, starterWorkflow } from './starter-files.ts';
import { ensureStateFolder, STATE_FOLDER, unlessPresent } from './state-folder.ts';

const PASSWORD_IN_URL = /^[a-z][\w+]*:\/\/[^:]*:.*@|[?&]\w*(password|pwd)\w*=/is;

function create(dir: string, file: string, text: string): string[] {
  const path = join(dir, file);
  mkdirSync(dirname(path), { recursive: true });

  return unlessPresent(() => writeFileSync(path, text, { flag: 'wx' })) ? [file] : [];
}

function addLines(dir: string, file: string, lines: string[], mode?: number): string[] {
  const path = join(dir, file);
  const existing = existsSync(path) ? readFileSync(path, 'utf8') : '';
  const present = existing.split('\n').map((line) => line.trim());
  const missing = lines.filter((line) => !present.includes(line));
  if (missing.length === 0) return [];

  const separator = existing === '' || existing.endsWith('\n') ? '' : '\n';
  appendFileSync(path, `${separator}${missing.join('\n')}\n`, { mode });

  return [file];
}

/** Not DATABASE_URL: a shell that has it set for another program would silently win over `.env`. */
function passwordVariable(dir: string, url: string): { name: string; lines: string[] } {
  const name = 'COUNTERSIGN_DATABASE_URL';
  const existing = loadVariables(dir, {}).get(name);
  if (existing === url) return { name, lines: [] };

  if (existing !== undefined) {
    throw new CountersignError(
      'conflict',
      `${ENV_FILE} already gives ${name} another value. Remove that line first.`,
    );
  }

  const line = ["'", '"', '`']
    .map((quote) => `${name}=${quote}${url}${quote}`)
    .find((each) => parse(each)[name] === url);
  if (line === undefined) {
    throw new CountersignError(
      'invalid_input',
      "Percent-encode the special characters in the URL's password.",
    );
  }

  return { name, lines: [line] };
}

/** Returns the files written. An existing file is never replaced: `.env` and `.gitignore` are added to. */
export function writeProject(
  dir: string,
  databaseUrl: string,
  whole: Catalog,
  recordId?: string,
  secrets = likelySecretsIn(whole),
): string[] {
  const [existing] = namesIn(dir, SETTINGS_NAME);
  if (existing !== undefined) {
    throw new CountersignError('conflict', `${existing} already exists. Edit it, or pass another --dir.`);
  }

  const catalog = withoutSecrets(whole, secrets);
  const collection = firstCollection(catalog);
  if (!collection) {
    throw new CountersignError(
      'unprocessable',
      'The database has no table with a primary key for a workflow to run on.',
    );
  }

  const variable = PASSWORD_IN_URL.test(databaseUrl) ? passwordVariable(dir, databaseUrl) : undefined;
  const database = variable ? `\${${variable.name}}` : databaseUrl.replace(/\$(?=\{[A-Za-z_]\w*\})/g, '$$$$');

  mkdirSync(dir, { recursive: true });
  ensureStateFolder(dir);

  // The settings come last, so a failure part-way leaves a folder in which init can run again.
  const supporting = [
    ...create(dir, 'workflows/first-review.yaml', starterWorkflow(collection)),
    ...create(dir, 'tests/first-review.yaml', starterTests(collection, recordId)),
    ...addLines(dir, '.gitignore', [`${STATE_FOLDER}/`, ENV_FILE, 'node_modules/']),
    ...addLines(dir, ENV_FILE, variable?.lines ?? [], 0o600),
    ...Object.entries(jsonSchemaFiles()).flatMap(([name, text]) =>
      create(dir, `${STATE_FOLDER}/${name}`, text),
    ),
  ];

  return [
    ...create(dir, 'countersign.yaml', starterSettings(database, catalog, collection, secrets)),
    ...supporting,
  ];
}
