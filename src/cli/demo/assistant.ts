import { styleText } from 'node:util';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import type { Input, Output } from '../../doors/client/index.ts';
import type { Declared } from '../../operations/registry.ts';
import { VERSION } from '../../package.ts';

export function paint(format: 'bold' | 'dim' | 'cyan', text: string): string {
  return process.stdout.isTTY ? styleText(format, text) : text;
}

export interface Assistant {
  /** With `show`, the call is printed, and what `show` picks from its result. */
  call<Name extends keyof Declared>(
    name: Name,
    input: Input<Name>,
    show?: (output: Output<Name>) => unknown,
  ): Promise<Output<Name>>;
  close(): Promise<void>;
}

/** The official MCP client, connected as any assistant would be. */
export async function connectAssistant(url: string, token: string): Promise<Assistant> {
  const client = new Client(
    { name: 'countersign-demo', version: VERSION },
    { versionNegotiation: { mode: 'auto' } },
  );
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit }));

  return {
    async call<Name extends keyof Declared>(
      name: Name,
      input: Input<Name>,
      show?: (output: Output<Name>) => unknown,
    ) {
      const { isError, content, structuredContent } = await client.callTool({
        name,
        arguments: input as Record<string, unknown>,
      });
      if (isError) throw new Error(`${name} failed: ${JSON.stringify(content)}`);

      const output = structuredContent as Output<Name>;
      if (show) {
        console.log(`  ${paint('cyan', `→ ${name}`)} ${paint('dim', JSON.stringify(input))}`);
        for (const line of [show(output)].flat()) console.log(`  ← ${JSON.stringify(line)}`);
      }

      return output;
    },
    close: () => client.close(),
  };
}
