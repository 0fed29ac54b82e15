import type { Command } from 'commander';
import { CountersignError } from '../errors.ts';
import { command, wholeNumber } from './command.ts';
import { explain } from './explain.ts';

async function runStandalone(options: { url: string; timeout: number }): Promise<void> {
  const token = process.env.COUNTERSIGN_TOKEN?.trim();
  if (!token) {
    throw new CountersignError(
      'invalid_input',
      'Set COUNTERSIGN_TOKEN to a token from `countersign token create EMAIL --for assistant`.',
    );
  }
  if (!/^https?:$/.test(URL.parse(options.url)?.protocol ?? '')) {
    throw new CountersignError(
      'invalid_input',
      '--url must be the address of a Countersign server, such as http://localhost:4300.',
    );
  }

  const { remoteBackend, serveStandalone } = await import('../doors/mcp/standalone.ts');
  const client = { url: options.url.replace(/\/mcp\/?$/, ''), token, timeoutMs: options.timeout * 1000 };

  serveStandalone(
    remoteBackend(client, (operation, error) =>
      console.error(`${operation}: ${JSON.stringify(explain(error))}`),
    ),
  );
}

export function addMcpCommand(program: Command): void {
  command(
    program,
    'mcp',
    'serve the MCP tools on stdio, for a Countersign server elsewhere; the token is in COUNTERSIGN_TOKEN',
  )
    .requiredOption('--url <url>', "the server's address")
    .option(
      '--timeout <seconds>',
      'how long to wait for an answer, on top of waitSeconds',
      wholeNumber(3600),
      45,
    )
    .action(runStandalone);
}
