import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';

const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** What is encrypted under one binding opens under no other. */
export function boundKey(secret: Buffer, ...binding: unknown[]): Buffer {
  return createHmac('sha256', secret).update(JSON.stringify(binding)).digest();
}

export function encrypt(key: Buffer, content: unknown): Buffer {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv('aes-256-gcm', key, nonce);
  const encrypted = Buffer.concat([cipher.update(JSON.stringify(content)), cipher.final()]);

  return Buffer.concat([nonce, cipher.getAuthTag(), encrypted]);
}

/** Nothing, if it was altered or encrypted under another key. */
export function decrypt<Content>(key: Buffer, sealed: Buffer): Content | undefined {
  try {
    const nonce = sealed.subarray(0, NONCE_BYTES);
    const decipher = createDecipheriv('aes-256-gcm', key, nonce, { authTagLength: TAG_BYTES });
    decipher.setAuthTag(sealed.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));

    return JSON.parse(
      Buffer.concat([decipher.update(sealed.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]).toString(),
    );
  } catch {
    return undefined;
  }
}
