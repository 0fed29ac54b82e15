import type { LanguageModel } from 'ai';
import type { Settings } from '../../config/settings.ts';

export type ModelSettings = NonNullable<Settings['ai']>;

/** Unlike `max_tokens`, this limit also counts a model's hidden reasoning. */
const MAX_COMPLETION_TOKENS = 16_000;
const REASONING_MODEL = /^(gpt-5|o\d)/;

/** Many compatible servers ignore the newer name, and a gateway's name for a model says nothing of it. */
const refusedMaxTokens = new WeakSet<ModelSettings>();

function needsCompletionTokens(settings: ModelSettings): boolean {
  return REASONING_MODEL.test(settings.model) || refusedMaxTokens.has(settings);
}

/** Whether this refusal asks for `max_completion_tokens`, which is then sent from now on. */
export function learnFromRefusal(settings: ModelSettings, body = ''): boolean {
  const asksForIt = settings.provider === 'openai-compatible' && body.includes('max_completion_tokens');
  if (asksForIt) refusedMaxTokens.add(settings);

  return asksForIt;
}

/** The SDK is large, so it is loaded with the first step that needs it. */
export async function modelOf(settings: ModelSettings): Promise<LanguageModel> {
  const { provider, model, baseUrl, apiKey } = settings;
  if (provider === 'anthropic')
    return (await import('@ai-sdk/anthropic')).createAnthropic({ baseURL: baseUrl, apiKey })(model);
  if (!baseUrl) throw new Error('The setting ai.baseUrl is missing');

  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  const { origin, pathname, searchParams } = new URL(baseUrl);

  return createOpenAICompatible({
    name: 'model',
    baseURL: origin + pathname,
    queryParams: Object.fromEntries(searchParams),
    apiKey,
    supportsStructuredOutputs: true,
    transformRequestBody: (body) =>
      needsCompletionTokens(settings)
        ? { ...body, max_tokens: undefined, max_completion_tokens: MAX_COMPLETION_TOKENS }
        : body,
  })(model);
}
