import * as declared from './declared/all.ts';
import type { Operation, ToolAccess, ToolListing } from './operation.ts';

export type Declared = typeof declared;
export type Tool = Operation & { listing: ToolListing; access: ToolAccess };

export const OPERATIONS: Operation[] = Object.values(declared);

export function isTool(operation: Operation): operation is Tool {
  return operation.listing !== undefined;
}

export const TOOLS = OPERATIONS.filter(isTool);

export const TOOL_NAMES = TOOLS.map(({ access }) => access.tool);

export function toolNamed(name: unknown): Tool | undefined {
  return TOOLS.find(({ access }) => access.tool === name);
}
