import type { Parts } from '../../core.ts';
import { TOKEN_SCOPES } from '../../vocabulary.ts';
import { ENDPOINTS, RESOURCE_METADATA_PATH, urlAsAsked } from './addresses.ts';

export const CLIENT_AUTH_METHODS = ['none', 'client_secret_basic', 'client_secret_post'] as const;
export const GRANT_TYPES = ['authorization_code', 'refresh_token'];

/** RFC 9728. */
export function resourceMetadata(core: Parts<'url'>, host: string): object {
  return {
    resource: `${urlAsAsked(core, host)}/mcp`,
    resource_name: 'Countersign',
    authorization_servers: [core.url()],
    scopes_supported: TOKEN_SCOPES,
    bearer_methods_supported: ['header'],
  };
}

/** RFC 8414. Written here, because the library's own follows the Host header and offers OpenID Connect. */
export function serverMetadata(core: Parts<'settings' | 'url'>): object {
  const issuer = core.url();

  return {
    issuer,
    authorization_endpoint: issuer + ENDPOINTS.authorization,
    token_endpoint: issuer + ENDPOINTS.token,
    registration_endpoint: issuer + ENDPOINTS.registration,
    revocation_endpoint: issuer + ENDPOINTS.revocation,
    scopes_supported: TOKEN_SCOPES,
    response_types_supported: ['code'],
    response_modes_supported: ['query'],
    grant_types_supported: GRANT_TYPES,
    code_challenge_methods_supported: ['S256'],
    token_endpoint_auth_methods_supported: CLIENT_AUTH_METHODS,
    revocation_endpoint_auth_methods_supported: CLIENT_AUTH_METHODS,
    authorization_response_iss_parameter_supported: true,
    client_id_metadata_document_supported: core.settings.mcp.clientMetadataDocuments,
    // No ID token is ever issued, but a client that reads this as `openid-configuration` requires these three.
    jwks_uri: issuer + ENDPOINTS.jwks,
    subject_types_supported: ['public'],
    id_token_signing_alg_values_supported: ['EdDSA'],
  };
}

/** The value of `WWW-Authenticate`. A request that carried no token gets no `error` (RFC 6750, 3.1). */
export function challenge(
  core: Parts<'url'>,
  host: string,
  error?: 'invalid_token' | 'insufficient_scope',
  scopes: readonly string[] = TOKEN_SCOPES,
): string {
  const metadata = urlAsAsked(core, host) + RESOURCE_METADATA_PATH;

  return `Bearer ${error ? `error="${error}", ` : ''}resource_metadata="${metadata}", scope="${scopes.join(' ')}"`;
}
