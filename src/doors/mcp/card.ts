import { readFile } from 'node:fs/promises';
import {
  type Tool as ListedTool,
  type McpServer,
  ResourceNotFoundError,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { packaged } from '../../package.ts';
import { capabilitiesOf } from './capabilities.ts';

const EXTENSION = 'io.modelcontextprotocol/ui';
const SCRIPT = packaged('dist/card/card.js');

const CARD = {
  uri: 'ui://countersign/card.html',
  name: 'card',
  description: 'Shows a run or an approval request, in a client with MCP Apps',
  mimeType: 'text/html;profile=mcp-app',
  _meta: { ui: { prefersBorder: true } },
};

/** Over HTTP, a client of a 2025 revision says what it can do only once, to a server that keeps no session. */
export function mayShowCards(mcp: McpServer, context: ServerContext): boolean {
  const capabilities = capabilitiesOf(context) ?? mcp.server.getClientCapabilities();

  return capabilities === undefined || capabilities.extensions?.[EXTENSION] !== undefined;
}

export function withCard(tool: ListedTool): ListedTool {
  return { ...tool, _meta: { ui: { resourceUri: CARD.uri } } };
}

/** The page holds no data, and loads nothing: it asks the tools, through its host. */
export function serveCard(mcp: McpServer): void {
  const { server } = mcp;

  server.registerCapabilities({ resources: {} });
  server.setRequestHandler('resources/list', (_request, context) => ({
    resources: mayShowCards(mcp, context) ? [CARD] : [],
  }));
  server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates: [] }));
  server.setRequestHandler('resources/read', async ({ params: { uri } }) => {
    if (uri !== CARD.uri) throw new ResourceNotFoundError(uri);

    const script = await readFile(SCRIPT, 'utf8');
    const text = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Countersign</title><main></main><script type="module">${script}</script></html>`;

    return { contents: [{ uri, mimeType: CARD.mimeType, text, _meta: CARD._meta }] };
  });
}
