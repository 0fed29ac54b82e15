import { createHmac, createPrivateKey } from 'node:crypto';
import type { JWK } from 'oidc-provider';

/** What precedes the 32-byte seed in an Ed25519 private key (RFC 8410, 7). */
const PKCS8_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');

function derive(secret: Buffer, purpose: string): Buffer {
  return createHmac('sha256', secret).update(`oauth:${purpose}`).digest();
}

export function cookieKey(secret: Buffer): string {
  return derive(secret, 'cookies').toString('base64url');
}

/** Tokens are opaque and nothing is signed, but without a key the library falls back on a published one. */
export function signingKey(secret: Buffer): JWK {
  const key = Buffer.concat([PKCS8_PREFIX, derive(secret, 'signing')]);

  return createPrivateKey({ key, format: 'der', type: 'pkcs8' }).export({ format: 'jwk' }) as JWK;
}
