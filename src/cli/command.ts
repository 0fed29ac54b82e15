import { type Command, InvalidArgumentError } from 'commander';
import type { Accounts } from '../access/accounts.ts';
import { sealNewEntries } from '../audit/seal.ts';
import { loadSecret } from '../config/secret.ts';

export interface DirOption {
  dir: string;
}

export function command(parent: Command, nameAndArguments: string, description: string): Command {
  return parent
    .command(nameAndArguments)
    .description(description)
    .option('--dir <folder>', 'the project folder', '.');
}

export function wholeNumber(max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) <= max) return Number(text);

    throw new InvalidArgumentError(`It must be a whole number up to ${max}.`);
  };
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** For output that is redirected to a file: `console.log` would hide a full disk. */
export function print(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.once('error', reject).write(text, (error) => (error ? reject(error) : resolve()));
  });
}

/** For a command that changes something: its entries are sealed at once, as no server may be running to do it. */
export function changeAccounts<Result>(
  options: DirOption,
  work: (accounts: Accounts) => Promise<Result>,
): Promise<Result> {
  return withAccounts(options, async (accounts) => {
    const secret = loadSecret(options.dir);
    const result = await work(accounts);
    await sealNewEntries({ store: accounts.store, secret }).catch(() =>
      console.error('The entry is not sealed yet.'),
    );

    return result;
  });
}

export async function withAccounts<Result>(
  { dir }: DirOption,
  work: (accounts: Accounts) => Promise<Result>,
): Promise<Result> {
  const [{ createLog, openAccounts }, { loadProject }] = await Promise.all([
    import('../app.ts'),
    import('../config/project.ts'),
  ]);
  const accounts = await openAccounts(loadProject(dir), createLog());

  return work(accounts).finally(() => accounts.store.close());
}

/** Resolves at the first SIGINT or SIGTERM. A second one ends the process at once, as it does by default. */
export function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      process.off('SIGINT', stop).off('SIGTERM', stop);
      resolve();
    };
    process.on('SIGINT', stop).on('SIGTERM', stop);
  });
}
