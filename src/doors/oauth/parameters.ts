import type { Parts } from '../../core.ts';
import { TOKEN_SCOPES, type TokenScope } from '../../vocabulary.ts';
import { isOwnResource, resourceOf } from './addresses.ts';

/** The library refuses these unless the scope `openid` comes with them, and that scope is never granted. */
const OPENID_ONLY = ['acr_values', 'claims', 'claims_locales', 'id_token_hint', 'max_age', 'nonce'];

/** A client that names none of Countersign's scopes is taken to ask for all of them. */
export function scopesAskedIn(scope: string): TokenScope[] {
  const known = TOKEN_SCOPES.filter((each) => scope.split(/[\s,]+/).includes(each));

  return known.length > 0 ? known : [...TOKEN_SCOPES];
}

/** Another server's resource is left in place, for the library to refuse as `invalid_target`. */
function withOneResource(core: Parts<'url'>, text: string): URLSearchParams {
  const parameters = new URLSearchParams(text);
  const foreign = parameters.getAll('resource').find((each) => each !== '' && !isOwnResource(core, each));
  parameters.set('resource', foreign ?? resourceOf(core));

  return parameters;
}

export function authorizationParameters(core: Parts<'url'>, query: string): string {
  const parameters = withOneResource(core, query);

  parameters.set('scope', scopesAskedIn(parameters.getAll('scope').join(' ')).join(' '));
  for (const name of OPENID_ONLY) parameters.delete(name);
  // The person is asked every time, so the only `prompt` that changes anything is the one that forbids it.
  if (parameters.get('prompt') !== 'none') parameters.delete('prompt');

  return parameters.toString();
}

/** A token has the scopes that were consented to. At a refresh, clients repeat those they first asked for. */
export function tokenParameters(core: Parts<'url'>, body: string): string {
  const parameters = withOneResource(core, body);
  parameters.delete('scope');

  return parameters.toString();
}
