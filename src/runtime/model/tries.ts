import { setTimeout as sleep } from 'node:timers/promises';
import { retryAfterMs } from '../../effects/retry-after.ts';
import { learnFromRefusal, type ModelSettings } from './provider.ts';

const MAX_TRIES = 3;
const FIRST_PAUSE_MS = 500;

/** Tries again after what the provider calls temporary, unless the pause that it asks for would pass the time limit. */
export async function withRetries<Reply>(
  settings: ModelSettings,
  timeoutMs: number,
  ask: (signal: AbortSignal) => Promise<Reply>,
): Promise<Reply> {
  const { APICallError } = await import('ai');
  const signal = AbortSignal.timeout(timeoutMs);
  const deadline = performance.now() + timeoutMs;

  for (let tries = 1; ; tries += 1) {
    try {
      return await ask(signal);
    } catch (error) {
      if (!APICallError.isInstance(error) || tries === MAX_TRIES) throw error;
      if (error.statusCode === 400 && learnFromRefusal(settings, error.responseBody)) continue;

      const asked = retryAfterMs({ headers: new Headers(error.responseHeaders) }, Date.now());
      const pauseMs = Math.max(asked ?? FIRST_PAUSE_MS * 2 ** (tries - 1), 0);
      if (!error.isRetryable || performance.now() + pauseMs >= deadline) throw error;

      await sleep(pauseMs);
    }
  }
}

/** What may be logged of a failure. The SDK's errors carry the whole request and reply, which hold record values. */
export function describeFailure(error: unknown): { reason: string; status?: number; finishReason?: string } {
  const { name, statusCode, finishReason } = error as Error & { statusCode?: number; finishReason?: string };

  return { reason: name, status: statusCode, finishReason };
}
