import { createRequire } from 'node:module';

export const VERSION: string = createRequire(import.meta.url)('../package.json').version;

/** A file that the package ships with, by its path from the package's root. */
export function packaged(path: string): URL {
  return new URL(`../${path}`, import.meta.url);
}
