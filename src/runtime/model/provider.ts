import type { LanguageModel } from 'ai';
import type { Settings } from '../../config/settings.ts';

export type ModelSettings = NonNullable<Settings['ai']>;

/** A model's hidden reasoning counts toward this. */
const MAX_OUTPUT_TOKENS = 16_000;
/** For a model that refuses so high a limit. */
const FEW_OUTPUT_TOKENS = 2000;
const REASONING_MODEL = /^(gpt-5|o\d)/;

/** Many compatible servers ignore the newer name, and a gateway's name for a model says nothing of it. */
const refusedMaxTokens = new WeakSet<ModelSettings>();
const refusedTheLimit = new WeakSet<ModelSettings>();

function needsCompletionTokens(settings: ModelSettings): boolean {
  return REASONING_MODEL.test(settings.model) || refusedMaxTokens.has(settings);
}

export function outputTokensOf(settings: ModelSettings): number {
  return settings.maxOutputTokens ?? (refusedTheLimit.has(settings) ? FEW_OUTPUT_TOKENS : MAX_OUTPUT_TOKENS);
}

/** Whether this refusal asks for `max_completion_tokens` or for a lower limit, which is then sent from now on. */
export function learnFromRefusal(settings: ModelSettings, body = ''): boolean {
  const isTooHigh =
    body.includes(String(MAX_OUTPUT_TOKENS)) ||
    /max_?(output_?)?tokens.*(range|less than|at most)/i.test(body);

  if (isTooHigh && settings.maxOutputTokens === undefined) refusedTheLimit.add(settings);
  else if (settings.provider === 'openai-compatible' && body.includes('max_completion_tokens'))
    refusedMaxTokens.add(settings);
  else return false;

  return true;
}

/** The SDK is large, so it is loaded with the first step that needs it. */
export async function modelOf(settings: ModelSettings): Promise<LanguageModel> {
  const { provider, model, baseUrl, apiKey } = settings;
  if (provider === 'anthropic')
    return (await import('@ai-sdk/anthropic')).createAnthropic({ baseURL: baseUrl, apiKey })(model);
  if (!baseUrl) throw new Error('The setting ai.baseUrl is missing');

  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  const { origin, pathname, searchParams } = new URL(baseUrl);

  const compatible = createOpenAICompatible({
    name: 'model',
    baseURL: origin + pathname,
    queryParams: Object.fromEntries(searchParams),
    apiKey,
    supportsStructuredOutputs: true,
    transformRequestBody: (body) =>
      needsCompletionTokens(settings)
        ? { ...body, max_tokens: undefined, max_completion_tokens: body.max_tokens }
        : body,
  })(model);
  const { extractReasoningMiddleware, wrapLanguageModel } = await import('ai');

  // Some servers leave the reasoning in the answer, between <think> tags.
  return wrapLanguageModel({
    model: compatible,
    middleware: extractReasoningMiddleware({ tagName: 'think' }),
  });
}
