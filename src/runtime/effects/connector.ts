import type { CallToolResult, Client } from '@modelcontextprotocol/client';
import type { Core } from '../../core/core.ts';
import type { Value } from '../../definition/value.ts';
import { CountersignError, toSafeError } from '../../errors.ts';
import type { Intent, Question } from '../../machine/step-data.ts';
import { connect, SignInNeeded } from '../connectors/connection.ts';
import type { Effect, Outcome } from './effect.ts';

type ToolCall = Extract<Intent, { type: 'connector' }>;

const MAX_RESULT_LENGTH = 100_000;
const MAX_ERROR_LENGTH = 500;
/** JSON-RPC: invalid request, unknown method, invalid arguments. The tool has not run. */
const REFUSED_UNRUN = [-32600, -32601, -32602];

export function signInQuestion(
  core: Core,
  connector: string,
  proposal?: ToolCall,
): { question: Question; reason: string } {
  const link = `${core.url()}/connectors/${encodeURIComponent(connector)}`;
  const prompt = `The person that this run acts as must sign in to "${connector}" at ${link} and the run then goes on by itself.`;

  return {
    reason: 'needs-oauth-reauth',
    question: { kind: 'reconnect', title: `Sign in to ${connector}`, prompt, connector, proposal },
  };
}

export function connectorEffect(core: Core, intent: ToolCall): Effect {
  const { connector, tool } = intent;

  return {
    deed: {
      action: 'callTool',
      label: `called the tool "${tool}" of the connector "${connector}"`,
      collectionName: intent.record.collection,
      recordIds: [intent.record.id],
    },
    isRepeatable: intent.idempotent,
    async perform({ user, key }) {
      let client: Client;

      try {
        client = await connect(core, { userId: user.id, connector });
      } catch (error) {
        if (error instanceof SignInNeeded)
          return { kind: 'blocked', ...signInQuestion(core, connector, intent) };

        return { kind: 'refused', error: toSafeError(error).message };
      }

      return call(core, client, intent, key).finally(() => client.close());
    },
  };
}

async function call(core: Core, client: Client, intent: ToolCall, key: string): Promise<Outcome> {
  const { ProtocolError, SdkError, SdkErrorCode, UnauthorizedError } = await import(
    '@modelcontextprotocol/client'
  );
  const request = {
    name: intent.tool,
    arguments: intent.arguments,
    _meta: { 'countersign/idempotencyKey': key },
  };

  try {
    return outcomeOf(
      intent,
      await client.callTool(request, { timeout: core.settings.limits.callSeconds * 1000 }),
    );
  } catch (cause) {
    if (cause instanceof UnauthorizedError)
      return { kind: 'blocked', ...signInQuestion(core, intent.connector, intent) };
    if (cause instanceof ProtocolError && REFUSED_UNRUN.includes(cause.code))
      return refusal(intent, cause.message);
    if (cause instanceof SdkError && cause.code === SdkErrorCode.RequestTimeout) {
      throw new CountersignError('timeout', 'The connector did not answer in time.', { cause });
    }
    throw cause;
  }
}

function refusal({ tool }: ToolCall, text: string): Outcome {
  return {
    kind: 'refused',
    error: `The tool "${tool}" answered with an error: ${text.slice(0, MAX_ERROR_LENGTH)}`,
  };
}

function outcomeOf(
  intent: ToolCall,
  { content, structuredContent = null, isError }: CallToolResult,
): Outcome {
  const text = content.flatMap((block) => (block.type === 'text' ? [block.text] : [])).join('\n');
  if (isError) return refusal(intent, text);

  const result =
    JSON.stringify(structuredContent).length > MAX_RESULT_LENGTH ? null : (structuredContent as Value);

  return { kind: 'done', result: { values: { text: text.slice(0, MAX_RESULT_LENGTH), result } } };
}
