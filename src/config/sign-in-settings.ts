import { z } from 'zod';
import { dueMs } from '../definition/graph.ts';
import { duration } from '../definition/kinds/common-keys.ts';
import { DAY_MS, LEVELS } from '../vocabulary.ts';

const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])$/;

function isProtected(text: string): boolean {
  const url = URL.parse(text);

  return url?.protocol !== 'http:' || LOOPBACK.test(url.hostname);
}

const issuer = z
  .url({ protocol: /^https?$/ })
  .refine(isProtected, 'It must begin with https://, unless the provider is on localhost')
  // Given a discovery document's own address, the library would accept whichever issuer that names.
  .refine(
    (text) => !/[?#@]|\/\.well-known\//.test(text),
    'Give the issuer alone, without /.well-known/…, a query or a password',
  );

const oidc = z.strictObject({
  issuer,
  clientId: z.string().min(1),
  clientSecret: z.string().min(1).optional(),
  scopes: z.array(z.string().regex(/^[!#-[\]-~]+$/, 'Give one scope, without spaces')).default([]),
  recheck: duration.refine((text) => dueMs(text) <= DAY_MS, 'It can be at most 1d').default('10m'),
  groupsClaim: z.string().min(1).default('groups'),
  groups: z
    .record(z.string(), z.strictObject({ level: z.enum(LEVELS), role: z.string(), team: z.string() }))
    .refine((groups) => Object.keys(groups).length > 0, 'Name at least one group, or nobody can sign in'),
});

export const signInSchema = z
  .strictObject({
    passwords: z.boolean().default(true),
    secondFactor: z.enum(['optional', 'required']).default('optional'),
    oidc: oidc.optional(),
  })
  .refine((signIn) => signIn.passwords || signIn.oidc, {
    path: ['passwords'],
    message: 'Without passwords nobody can sign in. Set up "oidc" as well',
  })
  .prefault({});

export type OidcSettings = z.output<typeof oidc>;

/** As the store knows the provider. */
export function issuerOf({ issuer }: OidcSettings): string {
  return new URL(issuer).href;
}

export function checkGroups(
  { signIn, roles, teams }: { signIn: z.output<typeof signInSchema>; roles: object; teams: object },
  context: z.RefinementCtx,
): void {
  for (const [name, group] of Object.entries(signIn.oidc?.groups ?? {})) {
    for (const [key, known] of [
      ['role', Object.keys(roles)],
      ['team', Object.keys(teams)],
    ] as const) {
      if (known.includes(group[key])) continue;

      context.addIssue({
        code: 'custom',
        path: ['signIn', 'oidc', 'groups', name, key],
        message: `There is no ${key} "${group[key]}". The settings have: ${known.join(', ') || 'none'}`,
      });
    }
  }
}
