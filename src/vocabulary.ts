export const LEVELS = ['user', 'manager', 'editor', 'process-owner', 'developer', 'admin'] as const;
export const TOKEN_KINDS = ['assistant', 'webhook', 'api'] as const;
export const TOKEN_SCOPES = ['mcp:read', 'mcp:action', 'mcp:write'] as const;
export const TRIGGER_TYPES = ['manual', 'webhook', 'mcp'] as const;
export const CHANNELS = ['mcp', 'webhook', 'web', 'api', 'cli', 'system'] as const;
export const ACTIVITY_STATUSES = ['pending', 'completed', 'failed', 'unknown'] as const;

export type Level = (typeof LEVELS)[number];
export type TokenKind = (typeof TOKEN_KINDS)[number] | 'session';
export type TokenScope = (typeof TOKEN_SCOPES)[number];
export type TriggerType = (typeof TRIGGER_TYPES)[number];
export type Channel = (typeof CHANNELS)[number];
export type ActivityStatus = (typeof ACTIVITY_STATUSES)[number];
