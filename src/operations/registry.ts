import * as declared from './declared/all.ts';
import type { Operation, ToolAccess, ToolListing } from './operation.ts';

export type Declared = typeof declared;
export type Tool = Operation & { listing: ToolListing; access: ToolAccess };

export const OPERATIONS: Operation[] = Object.values(declared);

export const TOOLS = OPERATIONS.filter((each): each is Tool => each.listing !== undefined);
