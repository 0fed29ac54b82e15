import type { CallToolResult, Tool as ListedTool } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Operation } from '../operations/operation.ts';
import { inputJsonSchema } from '../operations/read-input.ts';
import type { Tool } from '../operations/registry.ts';

const listings = new WeakMap<Tool, ListedTool>();

export function listingOf(tool: Tool): ListedTool {
  const known = listings.get(tool);
  if (known) return known;

  // MCP's default dialect is 2020-12, and validators that default to an older one refuse the label.
  const { $schema: _input, ...inputSchema } = inputJsonSchema(tool);
  const { $schema: _output, ...outputSchema } = z.toJSONSchema(tool.output, {
    unrepresentable: 'any',
    override: loosen,
  });
  const listing = { name: tool.name, ...tool.listing, inputSchema, outputSchema } as ListedTool;
  listings.set(tool, listing);

  return listing;
}

/** Clients cache output schemas, and later releases may add keys. The long date pattern only costs the model tokens. */
function loosen({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
  if (jsonSchema.format === 'date-time') delete jsonSchema.pattern;
}

export function toolResult(tool: Operation, output: unknown): CallToolResult {
  const structuredContent = output as Record<string, unknown>;
  const texts = [JSON.stringify(tool.bareArray ? structuredContent[tool.bareArray] : output)];

  if (tool.bareArray && structuredContent.nextCursor) {
    texts.push(
      `The list was cut. Call ${tool.name} again with cursor "${structuredContent.nextCursor}" for the rest.`,
    );
  }

  return { content: texts.map((text) => ({ type: 'text', text })), structuredContent };
}
