import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'dotenv';
import type { TextRewriter } from '../definition/document/read.ts';
import { problemsError } from './problems.ts';
import { readTextFile } from './text-file.ts';

export const ENV_FILE = '.env';

export type Variables = ReadonlyMap<string, string | undefined>;

const VARIABLE = /\$(\$?)\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g;

/** The real environment wins over `.env`. */
export function loadVariables(dir: string, env: NodeJS.ProcessEnv): Variables {
  const text = existsSync(join(dir, ENV_FILE)) ? readTextFile(dir, ENV_FILE) : '';
  if (typeof text !== 'string') throw problemsError([text]);

  const fromEnvironment = Object.entries(env).filter(([, value]) => value !== undefined);

  return new Map([...Object.entries(parse(text)), ...fromEnvironment]);
}

/** Works on parsed values, so nothing in a variable can change the file's structure. */
export function substituting(variables: Variables): TextRewriter {
  return (scalar) => {
    const written = String(scalar.value);
    const missing = new Set<string>();
    const text = written.replace(VARIABLE, (whole, escaped: string, name: string, fallback?: string) => {
      if (escaped) return whole.slice(1);
      if (fallback !== undefined) return variables.get(name) || fallback;
      if (!variables.has(name)) missing.add(name);

      return variables.get(name) ?? '';
    });

    const isSwitch = scalar.type === 'PLAIN' && text !== written && /^(true|false)$/i.test(text);
    scalar.value = isSwitch ? text.toLowerCase() === 'true' : text;

    return [...missing].map((name) => ({
      message: `The variable ${name} is not set.`,
      suggestion: `Set it in the environment, or add ${name}=… to ${ENV_FILE}.`,
    }));
  };
}
