import { z } from 'zod';
import type { Catalog } from '../definition/catalog.ts';
import { filterSchema } from '../definition/filter.ts';
import { ruleSchema } from '../definition/rules.ts';
import { timeZoneSchema } from '../definition/time-zone.ts';
import { calendarSchema } from '../definition/working-time.ts';
import { connectorSchema, httpUrl } from './connector-settings.ts';
import { checkGroups, signInSchema } from './sign-in-settings.ts';
import { webhookSchema } from './webhook-settings.ts';

const count = z.coerce.number().int().positive();
const MIN_TOKEN_SECONDS = 60;
const tokenSeconds = count.transform((seconds) => Math.max(seconds, MIN_TOKEN_SECONDS));

const role = z.strictObject({
  collections: z
    .record(
      z.string(),
      z.strictObject({
        can: z.array(
          z.enum([
            'read',
            'create',
            'create-in-workflow',
            'update',
            'update-in-workflow',
            'delete',
            'delete-in-workflow',
            'propose',
          ]),
        ),
        scope: filterSchema.optional(),
        hiddenFields: z.array(z.string()).optional(),
        reveal: z.array(z.string()).optional(),
        revealToAssistants: z.array(z.string()).optional(),
      }),
    )
    .default({}),
  actions: z
    .record(
      z.string(),
      z.strictObject({
        can: z.array(z.enum(['trigger', 'trigger-in-workflow', 'approve', 'self-approve'])),
        requireApproval: z.union([z.boolean(), filterSchema]).optional(),
      }),
    )
    .default({}),
});

const columns = z
  .array(z.string().min(1))
  .min(1)
  .refine((names) => new Set(names).size === names.length, 'Name each column once.');

const relationName = z.string().regex(/^[^:@]+$/, 'The name of a relation holds no ":" or "@"');

const relation = z.strictObject({
  to: z.string().min(1),
  by: columns,
  references: columns.optional(),
  inverse: relationName.optional(),
});

const databaseName = z
  .string()
  .regex(/^[A-Za-z][\w-]*$/, 'The name of a database is a letter, and then letters, digits, "_" or "-"');

const collection = z.strictObject({
  key: columns.optional(),
  relations: z.record(relationName, relation).default({}),
  hiddenFields: z.array(z.string()).default([]),
  maskedFields: z
    .record(z.string(), z.strictObject({ keep: z.int().min(0).optional(), lookup: z.boolean().optional() }))
    .default({}),
  plainFields: z.array(z.string()).default([]),
  segments: z.record(z.string(), filterSchema).default({}),
});

/** A `/`, `?` or `#` before the `@` ends the address early. A `%` begins an escape. */
const UNESCAPED_PASSWORD = /^smtps?:\/\/[^/?#@]*(@[^/?#]*)?([/#][^?]*|\?[^=]*|%(?![\da-f]{2}).*)@/i;

const email = z.strictObject({
  url: z
    .string()
    .refine((text) => !UNESCAPED_PASSWORD.test(text), {
      error: 'Its password must be escaped: write / as %2F, ? as %3F, # as %23 and % as %25',
      abort: true,
    })
    .pipe(z.url({ protocol: /^smtps?$/, hostname: /./, error: 'It must begin with smtp:// or smtps://' })),
  from: z
    .string()
    .trim()
    .regex(
      /^([^\s<>@]+@[^\s<>@]+|[^\r\n<>]*<[^\s<>@]+@[^\s<>@]+>)$/,
      'Write one address, such as flows@example.com or Flows <flows@example.com>',
    ),
});

const CHATS = ['slack', 'teams', 'google-chat', 'discord'] as const;

const slack = z.strictObject({
  botToken: z.string().trim().startsWith('xoxb-', 'It must be the bot token, which begins with xoxb-'),
  appToken: z.string().trim().startsWith('xapp-', 'It must be the app-level token, which begins with xapp-'),
  apiUrl: httpUrl.optional(),
});

const notifyEntry = z
  .strictObject({
    url: httpUrl.optional(),
    format: z.enum(CHATS).optional(),
    email: z.boolean().optional(),
    slack: z.string('Write the channel as its ID, or as "#name" in quotes').trim().min(1).optional(),
  })
  .refine(
    (entry) => (entry.url ?? entry.email ?? entry.slack) !== undefined,
    'Give a "url", a "slack" channel or "email: true"',
  )
  .refine(({ url, format }) => url || !format, { path: ['format'], message: 'It needs a "url"' });

const keys = z.strictObject({
  url: httpUrl.optional(),
  trustProxy: z.union([z.boolean(), z.array(z.string())]).default(false),
  database: z.string().min(1),
  databases: z.record(databaseName, z.string().min(1)).default({}),
  store: z.string().min(1).optional(),
  /** On unless it is `false`. It stays absent here, since a migration asks whether the file itself says `true`. */
  receipts: z.boolean().optional().meta({ default: true }),
  timeZone: timeZoneSchema.optional(),
  checkRecordOnTrigger: z.boolean().default(true),
  hiddenCollections: z.array(z.string().min(1)).default([]),
  collections: z.record(z.string(), collection).default({}),
  roles: z.record(z.string(), role).default({}),
  rules: z.record(z.string(), ruleSchema).default({}),
  teams: z.record(z.string(), z.strictObject({ inboxes: z.array(z.string()).default([]) })).default({}),
  calendars: z.record(z.string(), calendarSchema).default({}),
  publishing: z.strictObject({ otherPerson: z.boolean().default(false) }).prefault({}),
  limits: z
    .strictObject({
      triggersPerMinute: count.default(60),
      activeRunsPerUser: count.default(1000),
      webhookPerMinute: count.default(60),
      querySeconds: count.default(10),
      callSeconds: count.default(30),
    })
    .prefault({}),
  retention: z
    .strictObject({
      stepResultDays: count.optional(),
      runDays: count.optional(),
      activityDays: count.optional(),
      undoDays: count.default(30),
    })
    .prefault({}),
  mcp: z
    .strictObject({
      enabledTools: z.array(z.string()).optional(),
      allowedOAuthClients: z.array(z.string()).optional(),
      allowedOrigins: z.array(httpUrl).optional(),
      clientMetadataDocuments: z.boolean().default(true),
      tokenTtl: z
        .strictObject({
          accessTokenSeconds: tokenSeconds.default(3600),
          refreshTokenSeconds: tokenSeconds.default(8 * 86_400),
        })
        .prefault({}),
      fileUploads: z.boolean().default(true),
    })
    .prefault({}),
  ai: z
    .strictObject({
      provider: z.enum(['openai-compatible', 'anthropic']),
      model: z.string().min(1),
      baseUrl: httpUrl.optional(),
      apiKey: z.string().optional(),
      maxOutputTokens: count.optional(),
    })
    .optional(),
  connectors: z.record(z.string(), connectorSchema).default({}),
  webhooks: z.record(z.string(), webhookSchema).default({}),
  signIn: signInSchema,
  email: email.optional(),
  slack: slack.optional(),
  notify: z.record(z.string(), notifyEntry).default({}),
});

function checkMailServer({ email, notify }: z.output<typeof keys>, context: z.RefinementCtx): void {
  for (const name of Object.keys(notify).filter((each) => notify[each]?.email && !email)) {
    const message = 'It needs a mail server. Add "email" with its "url" and "from" to the settings';
    context.addIssue({ code: 'custom', path: ['notify', name, 'email'], message });
  }
}

function checkSlackApp({ slack, notify }: z.output<typeof keys>, context: z.RefinementCtx): void {
  for (const name of Object.keys(notify).filter((each) => notify[each]?.slack && !slack)) {
    const message = 'It needs a Slack app. Add "slack" with its "botToken" and "appToken" to the settings';
    context.addIssue({ code: 'custom', path: ['notify', name, 'slack'], message });
  }
}

export const settingsSchema = keys
  .superRefine(checkGroups)
  .superRefine(checkMailServer)
  .superRefine(checkSlackApp);

export type Settings = z.output<typeof settingsSchema> & {
  /** In a process that has opened the company's database: what the roles' rules can name at this moment. */
  whatExists?(): { catalog: Catalog; actions: { name: string }[] };
};
export type Chat = (typeof CHATS)[number];
export type Role = z.output<typeof role>;

export function inboxesOf(settings: Settings): string[] {
  return [...new Set(Object.values(settings.teams).flatMap((team) => team.inboxes))];
}

export function connectorsOf({ connectors }: Settings, type: 'mcp' | 'http'): string[] {
  return Object.keys(connectors).filter((name) => connectors[name]?.type === type);
}

/** The name of a team's entry in `notify`. */
export function teamEntry(team: string): string {
  return `team:${team}`;
}

/** Where the company's databases are, and what the settings say of their tables. */
export function databasesOf({ database, databases, hiddenCollections, collections }: Settings) {
  const entries = Object.entries(collections);

  return {
    url: database,
    databases,
    hiddenCollections,
    keys: Object.fromEntries(entries.map(([name, { key }]) => [name, key])),
    relations: Object.fromEntries(entries.map(([name, { relations }]) => [name, relations])),
  };
}

/** Whether a role's rule is the one for a collection or an action. `"*"` is for those that have none of their own. */
export function isRuleFor(rules: object, rule: string, name: string): boolean {
  return rule === '*' ? !Object.hasOwn(rules, name) : name === rule;
}
