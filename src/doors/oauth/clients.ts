import { domainToASCII } from 'node:url';
import { type ClientMetadata, errors } from 'oidc-provider';
import type { Settings } from '../../config/settings.ts';
import type { Parts } from '../../core.ts';
import { countHit } from '../../store/rate-windows.ts';
import { GRANT_TYPES } from './metadata.ts';

/** Each would narrow what a client may ask for later, or make the server fetch an address of the client's choosing. */
const IGNORED = [
  'scope',
  'default_acr_values',
  'default_max_age',
  'require_auth_time',
  'id_token_signed_response_alg',
  'subject_type',
  'sector_identifier_uri',
];

function isOnDomain(uri: unknown, domains: string[]): boolean {
  const url = URL.parse(String(uri));
  if (!url || !/^https?:$/.test(url.protocol)) return false;

  return domains
    .map((domain) => domainToASCII(domain.trim()))
    .some((domain) => domain !== '' && (url.hostname === domain || url.hostname.endsWith(`.${domain}`)));
}

/** Runs whenever a client is registered, loaded or fetched, so a changed list binds earlier clients too. */
export function admitClient({ mcp }: Settings, metadata: ClientMetadata): void {
  const uris: unknown[] = Array.isArray(metadata.redirect_uris) ? metadata.redirect_uris : [];
  const domains = mcp.allowedOAuthClients;

  if (domains && !uris.every((uri) => isOnDomain(uri, domains))) {
    throw new errors.InvalidClient(
      'This assistant is not approved for this Countersign server. Ask its administrator.',
    );
  }

  for (const key of IGNORED) delete metadata[key];
  // Only a native client may use an app's scheme, or a loopback port other than the registered one.
  metadata.application_type = uris.every((uri) => /^https:/i.test(String(uri))) ? 'web' : 'native';
  metadata.grant_types = [...GRANT_TYPES];
  metadata.response_types = ['code'];
}

/** Anybody can name a metadata document, and each one that is not cached makes the server send a request. */
export async function mayFetchDocument(core: Parts<'store' | 'now'>, address = 'consent'): Promise<boolean> {
  const rate = { name: `oauth-fetch:${address}`, limit: 60, windowMs: 60_000, what: 'metadata documents' };

  return !(await core.store.transaction((transaction) => countHit(transaction, rate, core.now())));
}
