import Provider, { type Configuration, errors, type KoaContextWithOIDC } from 'oidc-provider';
import { hashOfSecret } from '../../access/tokens.ts';
import type { Core, Parts } from '../../core.ts';
import { findUserIfActive } from '../../store/users.ts';
import { TOKEN_SCOPES } from '../../vocabulary.ts';
import { adapterFor } from './adapter.ts';
import { basePathOf, ENDPOINTS, resourceOf } from './addresses.ts';
import { admitClient, mayFetchDocument } from './clients.ts';
import { cookieKey, signingKey } from './keys.ts';
import { CLIENT_AUTH_METHODS } from './metadata.ts';

const CONSENT_SECONDS = 3600;
const CODE_SECONDS = 60;

function features(core: Parts<'settings' | 'store' | 'now' | 'url'>): Configuration['features'] {
  return {
    devInteractions: { enabled: false },
    dPoP: { enabled: false },
    pushedAuthorizationRequests: { enabled: false },
    rpInitiatedLogout: { enabled: false },
    userinfo: { enabled: false },
    rpMetadataChoices: { enabled: true },
    registration: { enabled: true, issueRegistrationAccessToken: false },
    revocation: {
      enabled: true,
      allowedPolicy: (_context, client, token) => token.clientId === client.clientId,
    },
    clientIdMetadataDocument: {
      enabled: core.settings.mcp.clientMetadataDocuments,
      ack: 'draft-03',
      allowFetch: (context) => mayFetchDocument(core, context?.ip),
    },
    resourceIndicators: {
      enabled: true,
      getResourceServerInfo(_context, indicator) {
        if (indicator !== resourceOf(core)) throw new errors.InvalidTarget();

        return { scope: TOKEN_SCOPES.join(' '), accessTokenFormat: 'opaque' };
      },
    },
  };
}

/** A grant begins at consent and is never extended, and no token outlives it. */
function lifetimes({ settings }: Parts<'settings'>): Configuration['ttl'] {
  const { accessTokenSeconds, refreshTokenSeconds } = settings.mcp.tokenTtl;
  const secondsLeft = ({ oidc }: KoaContextWithOIDC): number =>
    Math.max(1, oidc.entities.Grant?.remainingTTL ?? 0);

  return {
    Interaction: CONSENT_SECONDS,
    Session: CODE_SECONDS,
    AuthorizationCode: CODE_SECONDS,
    Grant: refreshTokenSeconds,
    RefreshToken: secondsLeft,
    AccessToken: (context) => Math.min(accessTokenSeconds, secondsLeft(context)),
  };
}

function configuration(core: Core): Configuration {
  return {
    adapter: (model) => adapterFor(core, model),
    routes: ENDPOINTS,
    features: features(core),
    ttl: lifetimes(core),
    jwks: { keys: [signingKey(core.secret)] },
    cookies: {
      keys: [cookieKey(core.secret)],
      names: {
        session: 'countersign_oauth',
        interaction: 'countersign_consent',
        resume: 'countersign_resume',
      },
      long: { httpOnly: true, sameSite: 'lax', path: basePathOf(core.url()) + ENDPOINTS.authorization },
    },
    responseTypes: ['code'],
    pkce: { required: () => true },
    clientAuthMethods: [...CLIENT_AUTH_METHODS],
    clientDefaults: { id_token_signed_response_alg: 'EdDSA' },
    // The validator is called once for each extra property, so there has to be one.
    extraClientMetadata: {
      properties: ['software_id'],
      validator: (_context, _key, _value, metadata) => admitClient(core.settings, metadata),
    },
    interactions: { url: (_context, { uid }) => `${core.url()}/consent/${uid}` },
    expiresWithSession: () => false,
    issueRefreshToken: () => true,
    rotateRefreshToken: true,
    async findAccount(_context, accountId) {
      const user = await findUserIfActive(core.store, Number(accountId), null);

      return user && { accountId, claims: () => ({ sub: accountId }) };
    },
    renderError(context, { error, error_description: description }) {
      context.type = 'text/plain';
      context.set('x-content-type-options', 'nosniff');
      context.body = `The assistant could not be connected.\n\n${error}: ${description}\n\nRemove the connection in the assistant, and add it again.\n`;
    },
  };
}

export function createProvider(core: Core): Provider {
  const provider = new Provider(core.url(), configuration(core));

  /** An assistant seldom shows why it was refused, so the operator's log does. */
  function logRefusal({ path }: KoaContextWithOIDC, refusal: errors.OIDCProviderError): void {
    const { error, error_description: description, error_detail: detail } = refusal;
    core.log.info({ path, error, description, detail }, 'An OAuth request was refused');
  }

  // The forwarding headers that it sees are written by `asPublicRequest`, never by a caller.
  provider.proxy = true;
  provider.Client.prototype.compareClientSecret = function (given: string): boolean {
    return hashOfSecret(given) === this.clientSecret;
  };
  provider.on('server_error', (_context, err) => core.log.error({ err }, 'An OAuth request failed'));
  provider.on('authorization.error', logRefusal);
  provider.on('grant.error', logRefusal);
  provider.on('registration_create.error', logRefusal);

  return provider;
}
