import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { describe } from 'vitest';
import { overHttp } from '../support/clients.ts';
import { MAIN, SHORT_LIVED } from '../support/command.ts';

export function overStdio(url: string, token: string, extra: string[] = []) {
  const args = [...SHORT_LIVED, MAIN, 'mcp', '--url', url, ...extra];

  return new StdioClientTransport({
    command: process.execPath,
    args,
    env: { COUNTERSIGN_TOKEN: token },
    stderr: 'pipe',
  });
}

/** Declares the same tests for `/mcp` and for `countersign mcp`. */
export function throughEachDoor(declare: (connect: (person, options?: object) => Promise<unknown>) => void) {
  for (const [name, transport] of [
    ['/mcp', overHttp],
    ['countersign mcp', overStdio],
  ] as const) {
    describe(`through ${name}`, () =>
      declare((person, options = {}) => person.assistant({ transport, ...options })));
  }
}
