import type { Document } from 'yaml';
import type { Problem } from './problem.ts';
import { MAX_YAML_DEPTH, MAX_YAML_LENGTH, TOO_DEEP } from './syntax.ts';

export const MAX_YAML_ALIASES = 100;

const TOO_MANY_COPIES = "The file's aliases expand to too many copies.";

/** Aliases share their data, so a small file can stand for something huge, or circular. */
function complaintAbout(data: unknown): string | undefined {
  const pending = [{ value: data, depth: 1 }];
  let size = 0;

  for (let next = pending.pop(); next; next = pending.pop()) {
    const { value, depth } = next;
    size += typeof value === 'string' ? Math.max(value.length, 1) : 1;
    if (size > MAX_YAML_LENGTH) return TOO_MANY_COPIES;
    if (value === null || typeof value !== 'object') continue;
    if (depth > MAX_YAML_DEPTH) return TOO_DEEP;

    for (const item of Object.values(value)) pending.push({ value: item, depth: depth + 1 });
  }

  return undefined;
}

export function expand(document: Document): { data: unknown } | Problem {
  try {
    const data: unknown = document.toJS({ maxAliasCount: MAX_YAML_ALIASES + 1 });
    const message = complaintAbout(data);

    return message ? { line: 1, message } : { data };
  } catch (error) {
    if (!(error instanceof ReferenceError)) throw error;

    return { line: 1, message: TOO_MANY_COPIES };
  }
}
