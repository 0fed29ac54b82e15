import type { Parts } from '../core.ts';
import { CountersignError } from '../errors.ts';
import { adoptError, asCompanyCode } from './code/company-code.ts';

export class OutOfTime extends CountersignError {
  constructor(seconds: number) {
    super('timeout', `The action did not finish within ${seconds} seconds.`);
  }
}

export function callCompanyCode<Result>(
  { log }: Parts<'log'>,
  action: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  return asCompanyCode(
    (err) => log.error({ err, action }, 'An action left an error uncaught'),
    async () => work(),
  ).catch((thrown: unknown) => Promise.reject(adoptError(thrown)));
}

/** The company's code cannot be stopped. At `limits.callSeconds` it is told through its signal, and no longer awaited. */
export async function withinTimeLimit<Result>(
  core: Parts<'settings' | 'log'>,
  action: string,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const { callSeconds } = core.settings.limits;
  const controller = new AbortController();
  const { signal } = controller;
  // The signal's listeners are the company's code too.
  const expire = () => callCompanyCode(core, action, () => controller.abort(new OutOfTime(callSeconds)));
  const timer = setTimeout(expire, callSeconds * 1000);
  const expiry = new Promise<never>((_, reject) =>
    signal.addEventListener('abort', () => reject(signal.reason)),
  );

  try {
    return await Promise.race([expiry, callCompanyCode(core, action, () => work(signal))]);
  } finally {
    clearTimeout(timer);
  }
}
