import type { Form } from '../../definition/form.ts';
import type { Values } from '../../definition/value.ts';
import type { StepOf } from '../../definition/workflow.ts';
import { CountersignError } from '../../errors.ts';
import { SignInNeeded } from '../connectors/connection.ts';
import { toolsOf } from '../connectors/tools.ts';
import { signInQuestion } from '../effects/connector.ts';
import { suggestValues } from '../model/suggest.ts';
import type { Decision, StepContext } from '../step-context.ts';

export async function mcpServer(context: StepContext, step: StepOf<'mcp-server'>): Promise<Decision> {
  // The call is about this record, so the acting user must still be able to read it.
  const record = { collection: context.target.collection, id: (await context.record()).id };
  const approved = context.question?.proposal;
  if (approved?.type === 'connector') {
    return {
      kind: 'effect',
      intent: { ...approved, arguments: { ...context.answer?.values, ...approved.arguments } },
    };
  }

  const { connector, tool, idempotent = false } = step;
  const configured = (await context.render(step.arguments ?? {})) as Values;
  const proposal = { type: 'connector' as const, record, connector, tool, idempotent, arguments: configured };

  try {
    const form = step.ai && !context.situation.isPreview ? await openArguments(context, step) : undefined;
    const values = form ? await suggestValues(context, form) : {};

    // Not `isCleared`: an answer with no proposal was a sign-in, and approves nothing.
    if (values && context.mode === 'auto')
      return { kind: 'effect', intent: { ...proposal, arguments: { ...values, ...configured } } };

    return await context.ask({ kind: 'confirm', proposal, form, suggested: form && { values } });
  } catch (error) {
    if (error instanceof SignInNeeded)
      return { kind: 'ask', ...signInQuestion(context.situation.core, connector) };
    throw error;
  }
}

async function openArguments(
  { situation }: StepContext,
  step: StepOf<'mcp-server'>,
): Promise<Form | undefined> {
  const tools = await toolsOf(situation.core, { userId: situation.user.id, connector: step.connector });
  const tool = tools.find(({ name }) => name === step.tool);
  if (!tool)
    throw new CountersignError(
      'unprocessable',
      `The connector "${step.connector}" has no tool "${step.tool}".`,
    );

  const open = Object.entries(tool.form).filter(([name]) => !Object.hasOwn(step.arguments ?? {}, name));

  return open.length > 0 ? Object.fromEntries(open) : undefined;
}
