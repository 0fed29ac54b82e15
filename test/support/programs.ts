import { inject } from 'vitest';

export type ServerName = 'postgres' | 'mariadb';

declare module 'vitest' {
  export interface ProvidedContext {
    /** Where the global setup answers `GET /postgres` and `GET /mariadb` with that server's URL. */
    serverStarter: string;
    /** A folder that is removed when the test run ends. */
    scratchFolder: string;
  }
}

/** A missing program skips its tests with a reason. Under `CI=true` it fails them. */
export function requireProgram(name: string, path: string | undefined): boolean {
  if (path !== undefined) return true;
  if (process.env.CI === 'true')
    throw new Error(`${name} is not installed, and under CI=true its tests must run.`);

  process.stderr.write(`Skipping the tests that need ${name}: it is not installed.\n`);

  return false;
}

/** The URL of the run's one server of this kind, which starts when a test first asks for it. */
export async function sharedServerUrl(name: ServerName): Promise<string> {
  const response = await fetch(`${inject('serverStarter')}/${name}`);
  const text = await response.text();
  if (!response.ok) throw new Error(text);

  return text;
}

export function freshDatabaseName(): string {
  return `test_${crypto.randomUUID().replaceAll('-', '')}`;
}
