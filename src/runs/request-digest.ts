import { hash } from 'node:crypto';
import type { Facts } from '../definition/value.ts';

/** Tells a repeat from another request under the same idempotency key. An empty input counts as one left out. */
export function requestDigest(target: unknown[], inputs: Facts): string {
  const given = Object.entries(inputs.values).filter(([, value]) => value !== null);

  return hash('sha256', JSON.stringify([...target, given.sort()]), 'base64url');
}
