import { createHmac, timingSafeEqual } from 'node:crypto';

const SIGNED_ID = /^([0-9a-f-]{36})\.[\w-]{43}$/;

/** A UUID with the signature of `claim`, which names it and says what it is for. */
export function signId(secret: Buffer, id: string, claim: string): string {
  return `${id}.${createHmac('sha256', secret).update(claim).digest('base64url')}`;
}

/** What the id names, provided that signing that today gives the same. */
export async function findSigned<Found>(
  signedId: string,
  find: (id: string) => Promise<Found | undefined>,
  sign: (found: Found) => string,
): Promise<Found | undefined> {
  const id = SIGNED_ID.exec(signedId)?.[1];
  const found = id === undefined ? undefined : await find(id);

  return found && timingSafeEqual(Buffer.from(sign(found)), Buffer.from(signedId)) ? found : undefined;
}
