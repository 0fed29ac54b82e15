// A sample outside system: an MCP server with one tool, which keeps the emails that it is asked to send.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';

/** Listens on a free loopback port. countersign.yaml reads its address from MAILER_URL. */
export default async function startMailer() {
  const outbox = [];
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: 'sample-mailer', version: '1.0.0' });
    const inputSchema = z.object({ to: z.string(), subject: z.string(), body: z.string() });

    server.registerTool('send_email', { description: 'Sends an email', inputSchema }, (email) => ({
      content: [{ type: 'text', text: `Queued as email ${outbox.push(email)}` }],
    }));

    return server;
  });

  const http = createServer(async (request, response) => {
    const { method, headers } = request;
    const reply = await handler.fetch(
      new Request(url, { method, headers, body: (await text(request)) || undefined }),
    );

    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const url = `http://localhost:${http.address().port}/mcp`;

  return { url, outbox, close: () => http.close() };
}
