export const LEVELS = ['user', 'manager', 'editor', 'process-owner', 'developer', 'admin'] as const;
export const TOKEN_KINDS = ['assistant', 'webhook', 'api', 'scim'] as const;
/** Why the identity provider has a user disabled. */
export const LAPSES = ['no-group', 'disowned', 'deactivated'] as const;
/** What a token has if nothing else was asked for. */
export const DEFAULT_SCOPES = ['mcp:read', 'mcp:action', 'mcp:write'] as const;
export const TOKEN_SCOPES = [...DEFAULT_SCOPES, 'mcp:draft'] as const;
/** These start runs by themselves, as a service user. */
export const UNATTENDED_TRIGGERS = ['schedule', 'watch'] as const;
export const TRIGGER_TYPES = ['manual', 'webhook', 'mcp', ...UNATTENDED_TRIGGERS] as const;
export const CHANNELS = [
  'mcp',
  'webhook',
  'web',
  'slack',
  'api',
  'cli',
  'system',
  ...UNATTENDED_TRIGGERS,
] as const;
export const ACTIVITY_STATUSES = ['pending', 'completed', 'failed', 'unknown'] as const;
export const REQUEST_STATUSES = ['pending', 'running', 'completed', 'failed', 'unknown', 'rejected'] as const;

export const MAX_BATCH = 1000;
export const MAX_ID_LENGTH = 255;
export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

export type Level = (typeof LEVELS)[number];
export type TokenKind = (typeof TOKEN_KINDS)[number] | 'session';
export type Lapse = (typeof LAPSES)[number];
export type TokenScope = (typeof TOKEN_SCOPES)[number];
export type TriggerType = (typeof TRIGGER_TYPES)[number];
export type UnattendedType = (typeof UNATTENDED_TRIGGERS)[number];
export type Channel = (typeof CHANNELS)[number];
export type ActivityStatus = (typeof ACTIVITY_STATUSES)[number];
export type RequestStatus = (typeof REQUEST_STATUSES)[number];

/** How a person gets notices by email. */
export const NOTICE_CHOICES = ['each', 'daily', 'none'] as const;

export type NoticeChoice = (typeof NOTICE_CHOICES)[number];

/** The `action` of an activity entry that writes rows, and of one whose effect leaves the database. */
export const WRITE_ACTIONS = ['create', 'update', 'delete', 'change', 'associate', 'dissociate'];
export const CALL_ACTIONS = ['executeAction', 'callTool', 'callService', 'sendEmail'];

export const BULK_ACTIONS = ['retry', 'abort', 'move'] as const;
export const MAX_BULK_RUNS = 20_000;

export type BulkAction = (typeof BULK_ACTIONS)[number];

export const MAX_NOTE_LENGTH = 4000;
