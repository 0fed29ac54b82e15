import { hash } from 'node:crypto';
import type { RawCallback } from '../../access/signatures.ts';
import type { Route, Webhook } from '../../config/webhook-settings.ts';
import { mapFields } from '../../definition/fields.ts';
import { holdsFor, type Message, valueIn } from '../../definition/message.ts';
import type { Value, Values } from '../../definition/value.ts';
import { quoteLongNumbers } from '../../effects/connectors/exact-json.ts';
import { decodeText } from '../../effects/connectors/http-response.ts';
import { CountersignError, hasCode } from '../../errors.ts';

const MAX_DEPTH = 64;
const FORM = /^application\/x-www-form-urlencoded/i;
const JSON_START = /^\s*[[{]/;

/** Where each kind of sender puts what stays the same when it delivers a callback again. */
const USUAL_IDS = {
  stripe: ['body.id'],
  github: ['headers["x-github-delivery"]'],
  standard: ['headers["webhook-id"]', 'headers["svix-id"]'],
};

/** What a route makes of a callback. */
export type Use =
  | { kind: 'event'; event: string; key: string }
  | { kind: 'run'; workflow: string; recordId?: string; inputs: Values }
  | { kind: 'unusable'; reason: string };

function isDeeperThan(depth: number, value: Value): boolean {
  if (value === null || typeof value !== 'object') return false;

  return depth === 0 || Object.values(value).some((item) => isDeeperThan(depth - 1, item));
}

function parseJson(text: string): Value {
  try {
    return JSON.parse(quoteLongNumbers(text));
  } catch (cause) {
    throw new CountersignError('invalid_input', 'The body is neither JSON nor a form.', { cause });
  }
}

/** JSON, whatever the content type says, or a form. GitHub's form holds its JSON in `payload`. */
export function messageOf({ bytes, headers }: RawCallback, { verify }: Webhook): Message {
  const contentType = headers['content-type'] ?? '';
  const text = decodeText(bytes, contentType);
  const form = FORM.test(contentType) && !JSON_START.test(text) ? new URLSearchParams(text) : undefined;
  if (form && verify !== 'github') return { body: Object.fromEntries(form), headers };

  const body = parseJson(form?.get('payload') ?? (text || 'null'));
  if (!isDeeperThan(MAX_DEPTH, body)) return { body, headers };

  throw new CountersignError('invalid_input', `The body is nested more than ${MAX_DEPTH} deep.`);
}

function textIn(message: Message, expression: string): string {
  const value = valueIn(message, expression);
  if (typeof value === 'number' || (typeof value === 'string' && value !== '')) return String(value);

  throw new CountersignError('unprocessable', `\`${expression}\` is empty, or is neither text nor a number.`);
}

/** A callback that has no id is known by its bytes. */
export function idOf(message: Message, bytes: Buffer, { id, verify }: Webhook): string {
  const usual = typeof verify === 'string' ? USUAL_IDS[verify] : [];

  for (const expression of id === undefined ? usual : [id]) {
    try {
      return textIn(message, expression);
    } catch (error) {
      if (!hasCode(error, 'unprocessable')) throw error;
    }
  }

  return hash('sha256', bytes, 'base64url');
}

/** Nothing, if the route is not for this callback. */
export function useOf(
  message: Message,
  { when, event = '', key, workflow, record, inputs }: Route,
): Use | undefined {
  try {
    if (when !== undefined && !holdsFor(message, when)) return undefined;
    if (workflow === undefined)
      return { kind: 'event', event, key: key === undefined ? '' : textIn(message, key) };

    return {
      kind: 'run',
      workflow,
      recordId: record === undefined ? undefined : textIn(message, record),
      inputs: mapFields(inputs ?? {}, (expression) => valueIn(message, String(expression))),
    };
  } catch (error) {
    if (!hasCode(error, 'unprocessable')) throw error;

    return { kind: 'unusable', reason: error.message };
  }
}
