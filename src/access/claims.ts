import { issuerOf, type OidcSettings } from '../config/sign-in-settings.ts';
import type { Identity } from '../store/identities.ts';

/** What the provider says about a person. */
export interface Claims extends Identity {
  /** What SCIM may know them by, as `externalId`. */
  externalIds: string[];
  email: string | undefined;
  isEmailVerified: boolean;
  /** Undefined if the provider did not say, which is not the same as none. */
  groups: unknown[] | undefined;
  /** Entra points elsewhere in place of a long list of groups. */
  hasTooManyGroups: boolean;
}

type Source = Record<string, unknown> | undefined;

function childOf(parent: unknown, key: string): unknown {
  return typeof parent === 'object' && parent !== null && Object.hasOwn(parent, key)
    ? Reflect.get(parent, key)
    : undefined;
}

/** A claim's own name may have dots, as `https://example.com/groups` has. */
function claimAt(source: Source, path: string): unknown {
  return childOf(source, path) ?? path.split('.').reduce<unknown>(childOf, source) ?? undefined;
}

/** `xms_edov` is Entra's word that the tenant owns the address's domain. */
function vouchesForEmail(source: Source): boolean {
  return [true, 'true', 1, '1'].some((yes) => yes === (source?.email_verified ?? source?.xms_edov));
}

/** From the ID token and the userinfo endpoint. The first that has a claim counts. */
export function claimsFrom(oidc: OidcSettings, subject: string, sources: Source[]): Claims {
  const first = (path: string) =>
    sources.map((source) => claimAt(source, path)).find((found) => found !== undefined);
  const [email, groups, objectId] = [first('email'), first(oidc.groupsClaim), first('oid')];

  return {
    issuer: issuerOf(oidc),
    subject,
    externalIds: typeof objectId === 'string' ? [subject, objectId] : [subject],
    email: typeof email === 'string' ? email : undefined,
    // A source speaks only of the address that it gives itself.
    isEmailVerified: sources.some((source) => source?.email === email && vouchesForEmail(source)),
    groups: groups === undefined ? undefined : [groups].flat(),
    hasTooManyGroups: (first(`_claim_names.${oidc.groupsClaim}`) ?? first('hasgroups')) !== undefined,
  };
}

export function isComplete({ email, groups }: Claims): boolean {
  return email !== undefined && groups !== undefined;
}

export function whyNoGroups({ groupsClaim }: OidcSettings, { hasTooManyGroups }: Claims): string {
  return hasTooManyGroups
    ? 'The identity provider left your groups out, because you are in too many. Ask an admin to have it send only those that are assigned to Countersign.'
    : `The identity provider sent no "${groupsClaim}" claim, so your groups are unknown. Ask an admin to check the provider, and the name of the groups claim in the settings.`;
}
