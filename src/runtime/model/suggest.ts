import { z } from 'zod';
import { type Form, type FormField, hasFileField, mustBeGiven, readForm } from '../../definition/form.ts';
import { titleOf } from '../../definition/graph.ts';
import { holdsMask } from '../../definition/masks/mask.ts';
import type { Values } from '../../definition/value.ts';
import type { Question } from '../../machine/question.ts';
import type { StepContext } from '../step-context.ts';
import { askModel } from './ask.ts';
import { dataForModel } from './data.ts';
import { describeFailure } from './tries.ts';

type Extra = Pick<Question, 'candidates'>;

/** Nothing, unless the step asks for the model and the model is sure of a valid answer. Then a person decides. */
async function suggest<Decision>(
  context: StepContext,
  decision: z.ZodType<Decision>,
  check: (decision: Decision) => Decision,
  extra: Extra = {},
): Promise<Decision | undefined> {
  const { core, step, outside } = context;
  if (!step.ai || !outside.hasModel || context.mode === 'manual') return undefined;

  if (!core.settings.ai) {
    context.reasoning = 'No model is configured.';

    return undefined;
  }

  // The prompt goes unrendered, so that no text from a record ends up among the instructions.
  const task = [titleOf(step), step.prompt].filter(Boolean).join('\n');
  const data = await dataForModel(context, extra.candidates);

  try {
    const reply = await askModel(core.settings.ai, {
      task,
      data,
      decision,
      timeoutMs: core.settings.limits.callSeconds * 1000,
    });
    context.reasoning = reply.sure ? reply.reasoning : `The model was unsure: ${reply.reasoning}`;

    if (holdsMask(reply.decision)) {
      context.reasoning = 'The model answered with a mask in place of a value.';

      return undefined;
    }

    return reply.sure ? check(reply.decision) : undefined;
  } catch (error) {
    const failure = describeFailure(error);
    core.log.warn({ step: step.id, ...failure }, 'The model gave no usable answer');
    context.reasoning =
      failure.status && failure.status >= 400
        ? `The model gave no usable answer: its provider answered ${failure.status}.`
        : 'The model gave no usable answer.';

    return undefined;
  }
}

export function suggestChoice(
  context: StepContext,
  options: string[],
  extra?: Extra,
): Promise<string | undefined> {
  return suggest(context, z.enum(options), (choice) => choice, extra);
}

function formSchemaOf(form: Form): z.ZodType<Values> {
  const shape = Object.fromEntries(Object.entries(form).map(([name, field]) => [name, schemaOf(field)]));

  return z.strictObject(shape) as z.ZodType<Values>;
}

const SINGLE_VALUES = {
  string: z.string(),
  number: z.number(),
  boolean: z.boolean(),
  date: z.string(),
  record: z.string(),
  file: z.null(),
};

function schemaOf(field: FormField): z.ZodType {
  const byType = field.type === 'list' ? z.array(formSchemaOf(field.of ?? {})) : SINGLE_VALUES[field.type];
  const schema = field.enum ? z.literal(field.enum) : byType;
  const description = [
    field.label,
    field.description,
    field.type === 'date' && 'An ISO 8601 date',
    field.min !== undefined && `At least ${field.min}`,
    field.max !== undefined && `At most ${field.max}`,
    field.decimals !== undefined && `At most ${field.decimals} decimals`,
  ]
    .filter(Boolean)
    .join('. ');

  return (mustBeGiven(field) ? schema : schema.nullable()).describe(description);
}

/** `check` may refuse the values by throwing. A field that the model leaves empty is left out, and it has no file to give. */
export async function suggestValues(
  context: StepContext,
  whole: Form,
  check?: (values: Values) => unknown,
): Promise<Values | undefined> {
  const form = Object.fromEntries(Object.entries(whole).filter(([, field]) => !hasFileField({ field })));
  if (hasFileField(whole) && Object.keys(form).length === 0) return {};

  return suggest(context, formSchemaOf(form), (given) => {
    const values = Object.fromEntries(
      Object.entries(readForm(form, given).values).filter(([, value]) => value !== null),
    );
    check?.(values);

    return values;
  });
}
