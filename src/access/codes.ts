import { Secret, TOTP } from 'otpauth';
import { boundKey } from './encryption.ts';
import { hashOfSecret } from './tokens.ts';

const SECRET_BYTES = 20;
const RECOVERY_CODE_BYTES = 10;
const RECOVERY_CODE_COUNT = 10;

/** Apps and printed lists show a code in groups. */
function asTyped(code: string): string {
  return code.replace(/[\s-]/g, '').toUpperCase();
}

/** Nothing is stored until a code shows that an authenticator has the secret. */
export function newAuthenticator(siteUrl: string, email: string): { secret: string; uri: string } {
  const secret = new Secret({ size: SECRET_BYTES });
  const label = `${email} at ${new URL(siteUrl).hostname}`;

  return { secret: secret.base32, uri: new TOTP({ issuer: 'Countersign', label, secret }).toString() };
}

/** The period that the code belongs to, if that is the current one or one beside it (RFC 6238 §5.2). */
export function periodOfCode(secret: string, code: string, timestamp: number): number | undefined {
  const token = asTyped(code);
  if (!/^\d{6}$/.test(token)) return undefined;

  const drift = TOTP.validate({ token, secret: Secret.fromBase32(secret), timestamp, window: 1 });

  return drift === null ? undefined : TOTP.counter({ timestamp }) + drift;
}

/** The same key gives the same codes, so they can be shown again without having been stored. */
export function recoveryCodesFrom(key: Buffer): string[] {
  return Array.from({ length: RECOVERY_CODE_COUNT }, (_, index) =>
    Secret.fromHex(boundKey(key, index).toString('hex', 0, RECOVERY_CODE_BYTES))
      .base32.toLowerCase()
      .replace(/(.{4})(?=.)/g, '$1-'),
  );
}

/** A code is 80 random bits, so a fast hash is enough. */
export function hashOfRecoveryCode(userId: number, code: string): string {
  return hashOfSecret(`${userId}:${asTyped(code)}`);
}
