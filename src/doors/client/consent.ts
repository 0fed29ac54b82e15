import type { TokenScope } from '../../vocabulary.ts';
import { exchange, WEB_APP_HEADER } from './call.ts';
import { errorOf } from './errors.ts';

/** What the consent page shows. */
export interface ConsentRequest {
  /** As the client names itself. */
  assistant: string;
  /** The host that serves its client metadata document, if it has one. */
  publisher?: string;
  /** Where the authorization code will go: a host, or an app's scheme. */
  destination: string;
  isOnThisDevice: boolean;
  scopes: TokenScope[];
  email: string;
  lastsSeconds: number;
}

async function send<Answer>(pageUrl: string, init: RequestInit): Promise<Answer> {
  const headers = { [WEB_APP_HEADER]: '1', 'content-type': 'application/json' };
  const { response, text } = await exchange(`${pageUrl}/request`, { ...init, headers });
  if (!response.ok) throw errorOf(response, text);

  return JSON.parse(text);
}

/** Works only in the browser that began the authorization. */
export function readConsentRequest(pageUrl: string): Promise<ConsentRequest> {
  return send(pageUrl, { method: 'GET' });
}

/** Granting no scope declines. The browser carries on at `next`. With `email`, any other account is refused. */
export function grantScopes(
  pageUrl: string,
  scopes: TokenScope[],
  email?: string,
): Promise<{ next: string }> {
  return send(pageUrl, { method: 'POST', body: JSON.stringify({ scopes, email }) });
}
