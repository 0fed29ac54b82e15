import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import type { Parts } from '../../core/core.ts';
import {
  type CredentialKey,
  findSealedCredentials,
  saveSealedCredentials,
} from '../../store/connector-credentials.ts';

const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** The key is bound to the user and the connector's address, so a row that is copied or repointed opens for nobody. */
function keyFor(core: Parts<'settings' | 'secret'>, { userId, connector }: CredentialKey): Buffer {
  const binding = JSON.stringify(['connector', userId, connector, core.settings.connectors[connector]?.url]);

  return createHmac('sha256', core.secret).update(binding).digest();
}

export function putInVault(
  core: Parts<'settings' | 'secret' | 'store'>,
  key: CredentialKey,
  content: object,
): Promise<void> {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv('aes-256-gcm', keyFor(core, key), nonce);
  const encrypted = Buffer.concat([cipher.update(JSON.stringify(content)), cipher.final()]);
  const sealed = Buffer.concat([nonce, cipher.getAuthTag(), encrypted]);

  return core.store.transaction((transaction) => saveSealedCredentials(transaction, key, sealed));
}

/** What no longer opens counts as absent: signing in again replaces it. */
export async function takeFromVault<Content>(
  core: Parts<'settings' | 'secret' | 'store'>,
  key: CredentialKey,
): Promise<Content | undefined> {
  const sealed = await findSealedCredentials(core.store, key);
  if (!sealed) return undefined;

  try {
    const decipher = createDecipheriv('aes-256-gcm', keyFor(core, key), sealed.subarray(0, NONCE_BYTES));
    decipher.setAuthTag(sealed.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));

    return JSON.parse(
      Buffer.concat([decipher.update(sealed.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]).toString(),
    );
  } catch {
    return undefined;
  }
}
