import type { Form } from '../../definition/form.ts';
import type { Values } from '../../definition/value.ts';
import type { StepOf } from '../../definition/workflow.ts';
import { SignInNeeded } from '../../effects/connectors/connection.ts';
import { toolsOf } from '../../effects/connectors/tools.ts';
import { signInQuestion, toolCall } from '../../effects/tool.ts';
import { CountersignError } from '../../errors.ts';
import type { Decision } from '../decision.ts';
import { suggestValues } from '../model/suggest.ts';
import type { StepContext } from '../step-context.ts';
import type { Runner } from './runner.ts';

export const mcpServer: Runner<StepOf<'mcp-server'>> = {
  asksItself: true,
  decide,
  planCall: ({ core }, intent) => toolCall(core, intent),
};

async function decide(context: StepContext, step: StepOf<'mcp-server'>): Promise<Decision> {
  // The call is about this record, so the acting user must still be able to read it.
  const record = { collection: context.target.collection, id: (await context.record()).id };
  const approved = context.question?.proposal;
  if (approved?.type === 'call') {
    return {
      kind: 'effect',
      intent: { ...approved, values: { ...context.answer?.values, ...approved.values } },
    };
  }

  const { connector, tool, idempotent = false } = step;
  const configured = (await context.render(step.arguments ?? {})) as Values;
  const result = { values: { text: '', result: null } };
  const proposal = {
    type: 'call' as const,
    record,
    connector,
    name: tool,
    idempotent,
    values: configured,
    result,
  };

  try {
    const form = step.ai && context.outside.hasModel ? await openArguments(context, step) : undefined;
    const values = form ? await suggestValues(context, form) : {};

    // Not `isCleared`: an answer with no proposal was a sign-in, and approves nothing.
    if (values && context.mode === 'auto')
      return { kind: 'effect', intent: { ...proposal, values: { ...values, ...configured } } };

    return await context.ask({ kind: 'confirm', proposal, form, suggested: form && { values } });
  } catch (error) {
    if (error instanceof SignInNeeded) return { kind: 'ask', ...signInQuestion(context.core, connector) };
    throw error;
  }
}

async function openArguments(
  { core, user }: StepContext,
  step: StepOf<'mcp-server'>,
): Promise<Form | undefined> {
  const tools = await toolsOf(core, { userId: user.id, connector: step.connector });
  const tool = tools.find(({ name }) => name === step.tool);
  if (!tool)
    throw new CountersignError(
      'unprocessable',
      `The connector "${step.connector}" has no tool "${step.tool}".`,
    );

  const open = Object.entries(tool.form).filter(([name]) => !Object.hasOwn(step.arguments ?? {}, name));

  return open.length > 0 ? Object.fromEntries(open) : undefined;
}
