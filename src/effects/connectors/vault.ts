import { boundKey, decrypt, encrypt } from '../../access/encryption.ts';
import type { Parts } from '../../core.ts';
import {
  type CredentialKey,
  findSealedCredentials,
  saveSealedCredentials,
} from '../../store/connector-credentials.ts';

/** The key is bound to the user and the connector's address, so a row that is copied or repointed opens for nobody. */
function keyFor(core: Parts<'settings' | 'secret'>, { userId, connector }: CredentialKey): Buffer {
  return boundKey(core.secret, 'connector', userId, connector, core.settings.connectors[connector]?.url);
}

export function putInVault(
  core: Parts<'settings' | 'secret' | 'store'>,
  key: CredentialKey,
  content: object,
): Promise<void> {
  const sealed = encrypt(keyFor(core, key), content);

  return core.store.transaction((transaction) => saveSealedCredentials(transaction, key, sealed));
}

/** What no longer opens counts as absent: signing in again replaces it. */
export async function takeFromVault<Content>(
  core: Parts<'settings' | 'secret' | 'store'>,
  key: CredentialKey,
): Promise<Content | undefined> {
  const sealed = await findSealedCredentials(core.store, key);

  return sealed && decrypt<Content>(keyFor(core, key), sealed);
}
