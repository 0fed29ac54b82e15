import * as openid from 'openid-client';
import type { OidcSettings } from '../config/sign-in-settings.ts';
import { CountersignError } from '../errors.ts';
import { clientCredentials } from './basic-credentials.ts';
import { type Claims, claimsFrom, isComplete } from './claims.ts';

const TIMEOUT_SECONDS = 10;
const DISCOVERY_KEPT_MS = 5 * 60_000;

/** What the provider's answer must match. */
export interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
  redirectUri: string;
}

/** What the provider can be asked about a person with, later. */
export interface Grant {
  type: 'refresh' | 'access';
  token: string;
  /** If the provider said. A refusal after this says nothing about the person. */
  expiresAt?: number;
}

export type Verification =
  | { kind: 'answered'; grant: Grant; claims: Claims }
  | { kind: 'disowned' }
  | { kind: 'unanswered'; grant: Grant; cause: unknown };

type Tokens = openid.TokenEndpointResponse & openid.TokenEndpointResponseHelpers;

const discoveries = new WeakMap<OidcSettings, { configuration: openid.Configuration; at: number }>();

function basicAuthentication(secret: string): openid.ClientAuth {
  return (_server, client, _body, headers) =>
    headers.set('authorization', clientCredentials(client.client_id, secret));
}

/** Basic is the default of OpenID Connect Discovery §3. */
function clientAuthentication(secret: string | undefined): openid.ClientAuth {
  if (secret === undefined) return openid.None();

  return (server, ...request) => {
    const takesBasic = server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true;

    return (takesBasic ? basicAuthentication : openid.ClientSecretPost)(secret)(server, ...request);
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

/** The scopes, and what each kind of provider needs before it gives a refresh token. */
function accessAskedFor(
  oidc: OidcSettings,
  server: openid.ServerMetadata,
  anotherAccount = false,
): Record<string, string> {
  // Some providers send groups only for their scope, and others refuse a scope that they do not know.
  const offered = ['groups', 'offline_access'].filter((scope) => server.scopes_supported?.includes(scope));
  const scopes = new Set(['openid', 'email', 'profile', ...offered, ...oidc.scopes]);
  const isGoogle = server.issuer === 'https://accounts.google.com';
  // OpenID Connect Core §11 wants consent asked for. Entra does not, and would then stop all who may not give it.
  const isEntra = server.cloud_instance_name !== undefined;
  const needsConsent = isGoogle || (scopes.has('offline_access') && !isEntra);
  const prompts = [anotherAccount && (isGoogle ? 'select_account' : 'login'), needsConsent && 'consent'];
  const prompt = prompts.filter(Boolean).join(' ');

  return {
    scope: [...scopes].join(' '),
    ...(prompt && { prompt }),
    ...(isGoogle && { access_type: 'offline' }),
  };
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
  const url = openid.buildAuthorizationUrl(configuration, {
    redirect_uri: redirectUri,
    ...accessAskedFor(oidc, configuration.serverMetadata(), anotherAccount),
    state,
    nonce,
    code_challenge: await openid.calculatePKCECodeChallenge(verifier),
    code_challenge_method: 'S256',
  });

  return { url: url.href, attempt: { state, nonce, verifier, redirectUri } };
}

/** Exchanges the code in the provider's answer, and checks the ID token's signature, issuer, audience and nonce. */
export async function finishAttempt(
  oidc: OidcSettings,
  attempt: Attempt,
  answer: URLSearchParams,
  now: number,
): Promise<{ claims: Claims; grant: Grant | undefined }> {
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

  return { claims: await readClaims(oidc, configuration, tokens, idToken.sub), grant: grantIn(tokens, now) };
}

function grantIn(tokens: Tokens, now: number): Grant | undefined {
  const { refresh_token: refresh, refresh_expires_in: refreshSeconds, access_token: access } = tokens;
  const endOf = (seconds: unknown) =>
    typeof seconds === 'number' && seconds > 0 ? now + seconds * 1000 : undefined;
  if (refresh) return { type: 'refresh', token: refresh, expiresAt: endOf(refreshSeconds) };

  const expiresAt = endOf(tokens.expires_in);

  return expiresAt === undefined ? undefined : { type: 'access', token: access, expiresAt };
}

async function readClaims(
  oidc: OidcSettings,
  configuration: openid.Configuration,
  tokens: Tokens,
  subject: string,
): Promise<Claims> {
  const idToken = tokens.claims();
  if (idToken && idToken.sub !== subject) throw new Error('The ID token is about somebody else');

  const claims = claimsFrom(oidc, subject, [idToken]);
  const hasUserInfo = configuration.serverMetadata().userinfo_endpoint !== undefined;
  if (!hasUserInfo || (isComplete(claims) && claims.isEmailVerified)) return claims;

  try {
    return claimsFrom(oidc, subject, [
      idToken,
      await openid.fetchUserInfo(configuration, tokens.access_token, subject),
    ]);
  } catch (error) {
    if (isComplete(claims)) return claims;

    throw error;
  }
}

/** A refusal of Countersign's own credentials, or of too many requests, is not about the person. */
function isRefusalOf({ type }: Grant, error: unknown): boolean {
  if (type === 'refresh') return error instanceof openid.ResponseBodyError && error.error === 'invalid_grant';

  return (
    error instanceof openid.WWWAuthenticateChallengeError &&
    error.cause.some(({ parameters }) => parameters.error === 'invalid_token')
  );
}

/** Asks about a person who is not there to sign in. The grant that comes back replaces the one given. */
export async function askAgain(
  oidc: OidcSettings,
  subject: string,
  given: Grant,
  now: number,
): Promise<Verification> {
  let grant = given;

  try {
    const configuration = await discover(oidc);
    if (grant.type === 'access') {
      const userInfo = await openid.fetchUserInfo(configuration, grant.token, subject);

      return { kind: 'answered', grant, claims: claimsFrom(oidc, subject, [userInfo]) };
    }

    const tokens = await openid.refreshTokenGrant(configuration, grant.token);
    if (tokens.refresh_token) grant = grantIn(tokens, now) ?? grant;

    return { kind: 'answered', grant, claims: await readClaims(oidc, configuration, tokens, subject) };
  } catch (cause) {
    return isRefusalOf(grant, cause) ? { kind: 'disowned' } : { kind: 'unanswered', grant, cause };
  }
}
