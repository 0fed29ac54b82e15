import * as openid from 'openid-client';
import type { OidcSettings } from '../config/sign-in-settings.ts';
import { CountersignError } from '../errors.ts';
import type { Identity } from '../store/identities.ts';

const TIMEOUT_SECONDS = 10;
const DISCOVERY_KEPT_MS = 5 * 60_000;

/** What the provider's answer must match. */
export interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
  redirectUri: string;
}

/** What the provider says about a person. */
export interface Claims extends Identity {
  email: string | undefined;
  isEmailVerified: boolean;
  groups: unknown[];
}

const discoveries = new WeakMap<OidcSettings, { configuration: openid.Configuration; at: number }>();

/** Basic is the default of OpenID Connect Discovery §3. */
function clientAuthentication(secret: string | undefined): openid.ClientAuth {
  if (secret === undefined) return openid.None();

  return (server, ...request) => {
    const takesBasic = server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true;

    return (takesBasic ? openid.ClientSecretBasic : openid.ClientSecretPost)(secret)(server, ...request);
  };
}

async function discover(oidc: OidcSettings): Promise<openid.Configuration> {
  const kept = discoveries.get(oidc);
  if (kept && performance.now() - kept.at < DISCOVERY_KEPT_MS) return kept.configuration;

  const issuer = new URL(oidc.issuer);
  const execute = [openid.enableNonRepudiationChecks];
  // The settings admit plain HTTP on loopback only.
  if (issuer.protocol === 'http:') execute.push(openid.allowInsecureRequests);

  const configuration = await openid
    .discovery(issuer, oidc.clientId, undefined, clientAuthentication(oidc.clientSecret), {
      execute,
      timeout: TIMEOUT_SECONDS,
    })
    .catch((cause: unknown) => {
      const message = 'The identity provider cannot be reached, or is not the issuer that the settings name.';

      throw new CountersignError('unavailable', message, { cause });
    });
  discoveries.set(oidc, { configuration, at: performance.now() });

  return configuration;
}

export async function beginAttempt(
  oidc: OidcSettings,
  { redirectUri, anotherAccount }: { redirectUri: string; anotherAccount?: boolean },
): Promise<{ url: string; attempt: Attempt }> {
  const configuration = await discover(oidc);
  const [state, nonce, verifier] = [
    openid.randomState(),
    openid.randomNonce(),
    openid.randomPKCECodeVerifier(),
  ];
  // Some providers send groups only for this scope, and others refuse a scope that they do not know.
  const hasGroupsScope = configuration.serverMetadata().scopes_supported?.includes('groups');

  const url = openid.buildAuthorizationUrl(configuration, {
    redirect_uri: redirectUri,
    scope: `openid email profile${hasGroupsScope ? ' groups' : ''}`,
    state,
    nonce,
    code_challenge: await openid.calculatePKCECodeChallenge(verifier),
    code_challenge_method: 'S256',
    ...(anotherAccount && { prompt: 'login' }),
  });

  return { url: url.href, attempt: { state, nonce, verifier, redirectUri } };
}

/** Exchanges the code in the provider's answer, and checks the ID token's signature, issuer, audience and nonce. */
export async function finishAttempt(
  oidc: OidcSettings,
  attempt: Attempt,
  answer: URLSearchParams,
): Promise<Claims> {
  const configuration = await discover(oidc);
  const tokens = await openid.authorizationCodeGrant(
    configuration,
    new URL(`${attempt.redirectUri}?${answer}`),
    {
      expectedState: attempt.state,
      expectedNonce: attempt.nonce,
      pkceCodeVerifier: attempt.verifier,
    },
  );
  const idToken = tokens.claims();
  if (!idToken) throw new Error('The provider sent no ID token');

  const isComplete = idToken.email !== undefined && idToken[oidc.groupsClaim] !== undefined;
  const userInfo =
    isComplete || !configuration.serverMetadata().userinfo_endpoint
      ? idToken
      : await openid.fetchUserInfo(configuration, tokens.access_token, idToken.sub);
  // `email_verified` speaks only of the address that stands beside it.
  const { email, email_verified: verified } = idToken.email === undefined ? userInfo : idToken;

  return {
    issuer: new URL(oidc.issuer).href,
    subject: idToken.sub,
    email: typeof email === 'string' ? email : undefined,
    isEmailVerified: verified === true || verified === 'true',
    groups: [idToken[oidc.groupsClaim] ?? userInfo[oidc.groupsClaim]].flat(),
  };
}
