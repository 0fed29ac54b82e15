import { scryptSync } from 'node:crypto';

/** A stored hash names its own cost, so the server checks this one in a millisecond. */
export function cheapHash(password: string): string {
  const [N, r, p, salt] = [16, 8, 1, 'sample'];
  const key = scryptSync(password.normalize('NFKC'), salt, 32, { N, r, p });

  return ['scrypt', N, r, p, salt, key.toString('base64url')].join('$');
}
