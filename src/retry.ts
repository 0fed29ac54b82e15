import { setTimeout as sleep } from 'node:timers/promises';

/** Tries again after each pause, for as long as the error is one that may pass. */
export async function retry<Result>(
  work: () => Promise<Result>,
  pausesMs: number[],
  mayPass: (error: unknown) => boolean,
): Promise<Result> {
  for (const pause of pausesMs) {
    try {
      return await work();
    } catch (error) {
      if (!mayPass(error)) throw error;
      await sleep(pause);
    }
  }

  return work();
}
