import type { CallToolResult, Tool as ListedTool } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { MAX_NAME_LENGTH } from '../../operations/declared/fields.ts';
import type { Operation } from '../../operations/operation.ts';
import type { Tool } from '../../operations/registry.ts';

const listings = new WeakMap<Tool, ListedTool>();

export function listingOf(tool: Tool): ListedTool {
  const known = listings.get(tool);
  if (known) return known;

  // MCP's default dialect is 2020-12, and validators that default to an older one refuse the label.
  const { $schema: _input, ...inputSchema } = z.toJSONSchema(tool.input, {
    io: 'input',
    unrepresentable: 'any',
    override: shorten,
  });
  const { $schema: _output, ...outputSchema } = z.toJSONSchema(tool.output, {
    unrepresentable: 'any',
    override: loosen,
  });
  const { hasCard: _hasCard, ...described } = tool.listing;
  const listing = { name: tool.access.tool, ...described, inputSchema, outputSchema } as ListedTool;
  listings.set(tool, listing);

  return listing;
}

/** A model reads the input schemas in every conversation. Bounds that no sane call meets are checked, but not shown. */
function shorten({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.format !== undefined) delete jsonSchema.pattern;
  if (jsonSchema.minLength === 1) delete jsonSchema.minLength;
  if (jsonSchema.maxLength === MAX_NAME_LENGTH) delete jsonSchema.maxLength;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
}

/** Clients cache output schemas, and later releases may add keys. The long date pattern only costs the model tokens. */
function loosen({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
  if (jsonSchema.format === 'date-time') delete jsonSchema.pattern;
}

export function toolResult(tool: Operation, output: unknown): CallToolResult {
  const blocks = tool.blocks?.(output) ?? [output];

  return {
    content: blocks.map((block) => ({
      type: 'text',
      text: typeof block === 'string' ? block : JSON.stringify(block),
    })),
    structuredContent: output as Record<string, unknown>,
  };
}
