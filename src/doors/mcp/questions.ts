import {
  type InputRequests,
  inputRequired,
  inputResponse,
  type PrimitiveSchemaDefinition,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { type getWorkflowRun, submitWorkflowInput } from '../../operations/declared/workflow-tools.ts';
import type { OutputOf } from '../../operations/operation.ts';
import type { ToolBackend } from './backend.ts';
import { capabilitiesOf } from './capabilities.ts';

export type RunView = OutputOf<typeof getWorkflowRun>;
type Question = NonNullable<RunView['summary']['question']>;

/** Keeps a form's own fields apart from `answer` and `confirm`. */
const VALUE = 'values.';

export function canElicit(context: ServerContext): boolean {
  const elicitation = capabilitiesOf(context)?.elicitation;

  return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
}

function fieldsOf({ options, form = {} }: Question): {
  properties: Record<string, PrimitiveSchemaDefinition>;
  required: string[];
} {
  const properties: Record<string, PrimitiveSchemaDefinition> = options
    ? { answer: { type: 'string', title: 'Answer', enum: options } }
    : { confirm: { type: 'boolean', title: 'Go ahead' } };
  const required = Object.keys(properties);

  for (const [name, field] of Object.entries(form)) {
    const texts = { title: field.label ?? name, description: field.description };

    if (field.enum) properties[VALUE + name] = { ...texts, type: 'string', enum: field.enum.map(String) };
    else if (field.type === 'number' || field.type === 'boolean')
      properties[VALUE + name] = { ...texts, type: field.type };
    else properties[VALUE + name] = { ...texts, type: 'string' };
    if (field.required) required.push(VALUE + name);
  }

  return { properties, required };
}

/** Only a step that the assistant may answer is elicited: a client's reply is no proof that a person gave it. */
export function elicitationOf({ summary: { question } }: RunView): InputRequests | undefined {
  if (!question?.assistantMayAnswer) return undefined;

  const message = [question.title, question.prompt].filter(Boolean).join('\n');

  return {
    [`step-${question.stepIndex}`]: inputRequired.elicit({
      message,
      requestedSchema: { type: 'object', ...fieldsOf(question) },
    }),
  };
}

/** Whether the user has declined or dismissed the question that the run puts to them. */
export function isTurnedDown(
  { summary: { question } }: RunView,
  responses: Record<string, unknown>,
): boolean {
  const response = inputResponse(responses, `step-${question?.stepIndex}`);

  return question?.assistantMayAnswer === true && response.kind === 'elicit' && response.action !== 'accept';
}

/** Submits an accepted reply as the assistant's answer. One that was dismissed leaves the step waiting. */
export async function submitElicited(
  backend: ToolBackend,
  run: RunView,
  responses: Record<string, unknown> | undefined,
  waitSeconds: unknown,
): Promise<RunView | undefined> {
  const stepIndex = run.summary.question?.stepIndex;
  const response = inputResponse(responses, `step-${stepIndex}`);
  if (response.kind !== 'elicit' || response.action !== 'accept') return undefined;

  const { answer, confirm, ...fields } = response.content ?? {};
  const values = Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [name.slice(VALUE.length), value]),
  );

  return backend.call(submitWorkflowInput, {
    runId: run.id,
    stepIndex,
    answer,
    confirm,
    values,
    waitSeconds,
  });
}
