import { randomUUID } from 'node:crypto';
import type {
  OAuthClientProvider,
  OAuthDiscoveryState,
  StoredOAuthClientInformation,
  StoredOAuthTokens,
} from '@modelcontextprotocol/client';
import type { Parts } from '../../core.ts';
import type { CredentialKey } from '../../store/connector-credentials.ts';
import { putInVault, takeFromVault } from './vault.ts';

export interface Credentials {
  client?: StoredOAuthClientInformation;
  tokens?: StoredOAuthTokens;
  discovery?: OAuthDiscoveryState;
  /** Of a sign-in that is under way. */
  verifier?: string;
  state?: string;
}

/** Without `onRedirect` no person is there to sign in, and a sign-in that they have under way is left alone. */
export function credentialsProvider(
  core: Parts<'settings' | 'secret' | 'store' | 'url'>,
  key: CredentialKey,
  onRedirect?: (url: URL) => void,
): OAuthClientProvider {
  const redirectUrl = `${core.url()}/connectors/${encodeURIComponent(key.connector)}/callback`;
  const read = async (): Promise<Credentials> => (await takeFromVault<Credentials>(core, key)) ?? {};
  const save = async (change: Credentials): Promise<void> =>
    putInVault(core, key, { ...(await read()), ...change });
  const saveIfSigningIn = async (change: Credentials): Promise<void> =>
    onRedirect ? save(change) : undefined;

  const { clientId, clientSecret } = core.settings.connectors[key.connector] ?? {};
  const registration: Pick<OAuthClientProvider, 'clientInformation' | 'saveClientInformation'> = clientId
    ? {
        clientInformation: (server) => ({
          client_id: clientId,
          client_secret: clientSecret,
          issuer: server?.issuer,
        }),
      }
    : {
        clientInformation: async () => (await read()).client,
        saveClientInformation: (client) => save({ client }),
      };

  return {
    ...registration,
    redirectUrl,
    clientMetadata: {
      client_name: 'Countersign',
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    },
    async state() {
      const state = randomUUID();
      await saveIfSigningIn({ state });

      return state;
    },
    tokens: async () => (await read()).tokens,
    saveTokens: (tokens) => save({ tokens }),
    discoveryState: async () => (await read()).discovery,
    saveDiscoveryState: (discovery) => save({ discovery }),
    codeVerifier: async () => (await read()).verifier ?? '',
    saveCodeVerifier: (verifier) => saveIfSigningIn({ verifier }),
    redirectToAuthorization: (url) => onRedirect?.(url),
    invalidateCredentials: (scope) =>
      scope === 'all' ? putInVault(core, key, {}) : save({ [scope]: undefined }),
  };
}
