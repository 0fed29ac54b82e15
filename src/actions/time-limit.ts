import type { Core } from '../core/core.ts';
import { CountersignError } from '../errors.ts';

export class OutOfTime extends CountersignError {
  constructor(seconds: number) {
    super('timeout', `The action did not finish within ${seconds} seconds.`);
  }
}

/** The company's code cannot be stopped. At `limits.callSeconds` it is told through its signal, and no longer awaited. */
export async function withinTimeLimit<Result>(
  core: Core,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const { callSeconds } = core.settings.limits;
  const controller = new AbortController();
  const { signal } = controller;
  const timer = setTimeout(() => controller.abort(new OutOfTime(callSeconds)), callSeconds * 1000);
  const expiry = new Promise<never>((_, reject) =>
    signal.addEventListener('abort', () => reject(signal.reason)),
  );

  try {
    return await Promise.race([expiry, work(signal)]);
  } finally {
    clearTimeout(timer);
  }
}
