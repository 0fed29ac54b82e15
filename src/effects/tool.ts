import type { SdkHttpError } from '@modelcontextprotocol/client';
import type { Parts } from '../core.ts';
import type { Values } from '../definition/value.ts';
import { CountersignError, toSafeError } from '../errors.ts';
import type { CallIntent } from '../machine/intent.ts';
import type { Question } from '../machine/question.ts';
import type { Call } from './call.ts';
import { hasLongNumber, type Schema, withExactNumbers } from './connectors/argument-schema.ts';
import { type Connection, connect, SignInNeeded } from './connectors/connection.ts';
import { failureByStatus, said } from './connectors/http-status.ts';
import { textOf, valuesOf } from './connectors/tool-answer.ts';
import { listTools } from './connectors/tools.ts';
import type { Outcome, Refusal } from './outcome.ts';

export const NEEDS_SIGN_IN = 'needs-oauth-reauth';

const MAX_ERROR_LENGTH = 500;
/** JSON-RPC: invalid request, unknown method, invalid arguments. The tool has not run. */
const REFUSED_UNRUN = [-32600, -32601, -32602];
/** JSON-RPC's counterpart of the status 500. */
const INTERNAL_ERROR = -32603;

export function signInQuestion(
  core: Parts<'url'>,
  connector: string,
  proposal?: CallIntent,
): { question: Question; reason: string } {
  const link = `${core.url()}/connectors/${encodeURIComponent(connector)}`;
  const prompt = `The person that this run acts as must sign in to "${connector}" at ${link} and the run then goes on by itself.`;

  return {
    reason: NEEDS_SIGN_IN,
    question: { kind: 'reconnect', title: `Sign in to ${connector}`, prompt, connector, proposal },
  };
}

function connectorOf({ connector = '' }: CallIntent): string {
  return connector;
}

async function argumentsFor(
  core: Parts<'settings' | 'secret' | 'store' | 'log' | 'url'>,
  userId: number,
  intent: CallIntent,
): Promise<Values> {
  if (!hasLongNumber(intent.values)) return intent.values;

  const tools = await listTools(core, { userId, connector: connectorOf(intent) });
  const schema = (tools.find(({ name }) => name === intent.name)?.inputSchema ?? {}) as Schema;

  return withExactNumbers(intent.values, schema, schema) as Values;
}

async function connectAndCall(
  core: Parts<'settings' | 'secret' | 'store' | 'log' | 'url'>,
  userId: number,
  intent: CallIntent,
  key: string,
  isSecondSession = false,
): Promise<Outcome> {
  const connector = connectorOf(intent);
  const timeout = core.settings.limits.callSeconds * 1000;
  let connection: Connection;
  let values: Values;

  try {
    values = await argumentsFor(core, userId, intent);
    connection = await connect(core, { userId, connector });
  } catch (error) {
    if (error instanceof SignInNeeded) return { kind: 'blocked', ...signInQuestion(core, connector, intent) };

    const { message, retryAfterSeconds = 0 } = toSafeError(error);

    return { kind: 'refused', error: message, retryAfterMs: retryAfterSeconds * 1000 };
  }

  try {
    const request = { name: intent.name, arguments: values, _meta: { 'countersign/idempotencyKey': key } };
    const answer = await connection.client.callTool(request, { timeout });

    return answer.isError
      ? refusal(intent, textOf(answer))
      : { kind: 'done', result: { values: valuesOf(answer) } };
  } catch (cause) {
    const { SdkHttpError } = await import('@modelcontextprotocol/client');
    const hasExpired = cause instanceof SdkHttpError && cause.status === 404 && connection.hasSession();
    if (!hasExpired || isSecondSession) return await outcomeOfFailure(core, connection, intent, cause);
  } finally {
    await connection.close();
  }

  return connectAndCall(core, userId, intent, key, true);
}

export function toolCall(
  core: Parts<'settings' | 'secret' | 'store' | 'log' | 'url'>,
  intent: CallIntent,
): Call {
  const label = `called the tool "${intent.name}" of the connector "${intent.connector}"`;

  return {
    logEntry: { action: 'callTool', label },
    deed: { verb: 'connector', name: intent.connector ?? '', values: intent.values },
    idempotent: intent.idempotent,
    prepare:
      async ({ user, key }) =>
      () =>
        connectAndCall(core, user.id, intent, key),
  };
}

/** Throws what leaves it open whether the tool has run. */
async function outcomeOfFailure(
  core: Parts<'url'>,
  { wire, answeredWithError }: Connection,
  intent: CallIntent,
  cause: unknown,
): Promise<Outcome> {
  const sdk = await import('@modelcontextprotocol/client');
  const connector = connectorOf(intent);

  if (cause instanceof sdk.UnauthorizedError || cause instanceof sdk.OAuthError)
    return { kind: 'blocked', ...signInQuestion(core, connector, intent) };
  if (cause instanceof sdk.InsufficientScopeError) {
    const error = `The connector "${connector}" answered 403: its credentials lack a scope.`;

    return { kind: 'refused', error, isFinal: true };
  }
  if (!wire.call.isSent) return { kind: 'refused', error: said(intent, 'could not be reached') };
  if (cause instanceof sdk.ProtocolError && answeredWithError()) {
    if (cause.code === INTERNAL_ERROR && !intent.idempotent)
      return { kind: 'unknown', detail: refusal(intent, cause.message).error, isFinal: true };

    const mayRepeat = intent.idempotent || REFUSED_UNRUN.includes(cause.code);

    return { ...refusal(intent, cause.message), isFinal: !mayRepeat };
  }

  const { status = 0 } = wire.call;
  if (status >= 300) {
    const reason = cause instanceof sdk.SdkHttpError ? reasonIn(cause) : '.';
    const text = `The connector "${connector}" answered ${status}${reason}`;

    return { ...failureByStatus(status, intent.idempotent, text), retryAfterMs: wire.retryAfterMs };
  }
  if (cause instanceof sdk.SdkError && cause.code === sdk.SdkErrorCode.RequestTimeout) {
    throw new CountersignError('timeout', 'The connector did not answer in time.', { cause });
  }
  throw cause;
}

function messageIn(body: string): unknown {
  try {
    const { error, message, error_description } = JSON.parse(body);

    return error?.message ?? error_description ?? message ?? error;
  } catch {
    return body.startsWith('<') ? undefined : body;
  }
}

/** The answer to a wrong key may quote it, so that one is not shown. */
function reasonIn({ status, data }: SdkHttpError): string {
  const message = status === 401 ? 'it refused the credentials.' : messageIn(String(data.text ?? '').trim());

  return typeof message === 'string' && message ? `: ${message.slice(0, MAX_ERROR_LENGTH)}` : '.';
}

function refusal({ name }: CallIntent, text: string): Refusal {
  return {
    kind: 'refused',
    error: `The tool "${name}" answered with an error: ${text.slice(0, MAX_ERROR_LENGTH)}`,
  };
}
