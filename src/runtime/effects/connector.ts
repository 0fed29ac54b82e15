import type { CallToolResult, Client } from '@modelcontextprotocol/client';
import type { Parts } from '../../core/core.ts';
import type { Value } from '../../definition/value.ts';
import { CountersignError, toSafeError } from '../../errors.ts';
import type { CallIntent, Question } from '../../machine/step-data.ts';
import { connect, SignInNeeded } from '../connectors/connection.ts';
import type { Caller } from '../steps/runner.ts';
import type { Outcome } from './outcome.ts';

export const NEEDS_SIGN_IN = 'needs-oauth-reauth';

const MAX_RESULT_LENGTH = 100_000;
const MAX_ERROR_LENGTH = 500;
/** JSON-RPC: invalid request, unknown method, invalid arguments. The tool has not run. */
const REFUSED_UNRUN = [-32600, -32601, -32602];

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

async function connectAndCall(
  core: Parts<'settings' | 'secret' | 'store' | 'log' | 'url'>,
  userId: number,
  intent: CallIntent,
  key: string,
): Promise<Outcome> {
  const connector = connectorOf(intent);
  let client: Client;

  try {
    client = await connect(core, { userId, connector });
  } catch (error) {
    if (error instanceof SignInNeeded) return { kind: 'blocked', ...signInQuestion(core, connector, intent) };

    return { kind: 'refused', error: toSafeError(error).message };
  }

  return call(core, client, intent, key).finally(() => client.close());
}

export const toolCaller: Caller = {
  describe: ({ name, connector }) => ({
    action: 'callTool',
    label: `called the tool "${name}" of the connector "${connector}"`,
  }),
  prepare:
    async ({ context, key }, intent) =>
    () =>
      connectAndCall(context.core, context.user.id, intent, key),
};

async function call(
  core: Parts<'settings' | 'url'>,
  client: Client,
  intent: CallIntent,
  key: string,
): Promise<Outcome> {
  const { ProtocolError, SdkError, SdkErrorCode, UnauthorizedError } = await import(
    '@modelcontextprotocol/client'
  );
  const request = {
    name: intent.name,
    arguments: intent.values,
    _meta: { 'countersign/idempotencyKey': key },
  };

  try {
    return outcomeOf(
      intent,
      await client.callTool(request, { timeout: core.settings.limits.callSeconds * 1000 }),
    );
  } catch (cause) {
    if (cause instanceof UnauthorizedError)
      return { kind: 'blocked', ...signInQuestion(core, connectorOf(intent), intent) };
    if (cause instanceof ProtocolError && REFUSED_UNRUN.includes(cause.code))
      return refusal(intent, cause.message);
    if (cause instanceof SdkError && cause.code === SdkErrorCode.RequestTimeout) {
      throw new CountersignError('timeout', 'The connector did not answer in time.', { cause });
    }
    throw cause;
  }
}

function refusal({ name }: CallIntent, text: string): Outcome {
  return {
    kind: 'refused',
    error: `The tool "${name}" answered with an error: ${text.slice(0, MAX_ERROR_LENGTH)}`,
  };
}

function outcomeOf(
  intent: CallIntent,
  { content, structuredContent = null, isError }: CallToolResult,
): Outcome {
  const text = content.flatMap((block) => (block.type === 'text' ? [block.text] : [])).join('\n');
  if (isError) return refusal(intent, text);

  const result =
    JSON.stringify(structuredContent).length > MAX_RESULT_LENGTH ? null : (structuredContent as Value);

  return { kind: 'done', result: { values: { text: text.slice(0, MAX_RESULT_LENGTH), result } } };
}
