import { createHmac, timingSafeEqual } from 'node:crypto';
import { Webhook as StandardWebhook, WebhookVerificationError } from 'standardwebhooks';
import type { Hmac, Webhook } from '../config/webhook-settings.ts';

/** As Stripe's and the Standard Webhooks' own libraries have it. */
const TOLERANCE_SECONDS = 300;
const GITHUB: Hmac = {
  header: 'x-hub-signature-256',
  algorithm: 'sha256',
  encoding: 'hex',
  prefix: 'sha256=',
};

/** A callback as it arrived. The headers' names are in lower case. */
export interface RawCallback {
  bytes: Buffer;
  headers: Record<string, string>;
}

function isSame(given: Buffer, expected: Buffer): boolean {
  return given.length === expected.length && timingSafeEqual(given, expected);
}

function hasHmac(
  { bytes, headers }: RawCallback,
  secret: string,
  { header, algorithm, encoding, prefix }: Hmac,
): boolean {
  const given = Object.hasOwn(headers, header) ? String(headers[header]) : '';
  const expected = createHmac(algorithm, secret).update(bytes).digest();
  const signature = given.slice(prefix.length);
  // Node's decoders stop at, or skip, what they cannot read.
  const isWellFormed = (encoding === 'hex' ? /^([\da-f]{2})+$/i : /^[\w+/-]+={0,2}$/).test(signature);

  return given.startsWith(prefix) && isWellFormed && isSame(Buffer.from(signature, encoding), expected);
}

/** While a secret is being replaced, there is a `v1` for each. */
function isFromStripe({ bytes, headers }: RawCallback, secret: string, now: number): boolean {
  const parts = (headers['stripe-signature'] ?? '').split(',').map((part) => part.trim().split('='));
  const time = parts.find(([name]) => name === 't')?.[1];
  const expected = Buffer.from(createHmac('sha256', secret).update(`${time}.`).update(bytes).digest('hex'));

  return (
    Math.abs(now / 1000 - Number(time)) <= TOLERANCE_SECONDS &&
    parts.some(([name, signature = '']) => name === 'v1' && isSame(Buffer.from(signature), expected))
  );
}

/** Svix sends the standard's headers under its own name. */
function isStandard({ bytes, headers }: RawCallback, secret: string): boolean {
  const renamed = Object.entries(headers).map(([name, value]) => [name.replace(/^svix-/, 'webhook-'), value]);

  try {
    new StandardWebhook(secret).verify(
      bytes,
      { ...Object.fromEntries(renamed), ...headers },
      { jsonParse: false },
    );

    return true;
  } catch (error) {
    if (!(error instanceof WebhookVerificationError)) throw error;

    return false;
  }
}

export function isSigned(callback: RawCallback, { verify, secret }: Webhook, now: number): boolean {
  if (verify === 'stripe') return isFromStripe(callback, secret, now);
  if (verify === 'standard') return isStandard(callback, secret);

  return hasHmac(callback, secret, verify === 'github' ? GITHUB : verify);
}
