import { AsyncLocalStorage } from 'node:async_hooks';
import { CountersignError, isErrorCode } from '../../errors.ts';
import { ActionRefusal } from './action.ts';

type Report = (error: unknown) => void;

/** Follows the company's code into every timer, socket and promise that it starts. */
const reporter = new AsyncLocalStorage<Report | undefined>();
const loadedFiles = new Set<string>();

export function asCompanyCode<Result>(report: Report, work: () => Result): Result {
  return reporter.run(report, work);
}

/** For Countersign's own work on behalf of the company's code, whose faults are not the company's. */
export function asOwnCode<Result>(work: () => Result): Result {
  return reporter.run(undefined, work);
}

export function importCompanyCode(url: string): Promise<{ default?: unknown }> {
  loadedFiles.add(url);

  return asCompanyCode(printStray, () => import(url));
}

/** The company's code may import another copy of the package, whose errors are not instances of this copy's classes. */
export function adoptError(thrown: unknown): unknown {
  if (thrown instanceof CountersignError || !(thrown instanceof Error)) return thrown;

  const { name, message, code, ...details } = thrown as CountersignError;
  if (name !== 'CountersignError' || !isErrorCode(code)) return thrown;

  return code === 'action_failed'
    ? new ActionRefusal(message)
    : new CountersignError(code, message, { ...details, cause: thrown });
}

export function hasLoadedCompanyCode(): boolean {
  return loadedFiles.size > 0;
}

function printStray(error: unknown): void {
  console.error('The actions file left an error uncaught:', error);
}

/**
 * For a process of Countersign's own: an error that the company's code leaves uncaught is reported, and any other
 * ends the process as it would by default.
 */
export function outliveStrayErrors(): void {
  function onUncaught(error: unknown): void {
    // Node does not carry the context into all that a module starts while it loads.
    const thrownAt =
      error instanceof Error ? error.stack?.split('\n').find((line) => /^\s+at /.test(line)) : '';
    const isFromFile = [...loadedFiles].some((url) => thrownAt?.includes(url));
    const report = reporter.getStore() ?? (isFromFile ? printStray : undefined);

    if (report) {
      report(error);
    } else {
      console.error(error);
      process.exit(1);
    }
  }

  process.on('uncaughtException', onUncaught).on('unhandledRejection', onUncaught);
}
