import { countHit, type Rate } from '../store/rate-windows.ts';
import { deleteWindowsBeginning, uncountHit } from '../store/sign-in.ts';
import type { Transaction } from '../store/sql.ts';
import type { User } from '../store/users.ts';
import type { Accounts } from './accounts.ts';
import { hashOfSecret } from './tokens.ts';

const WINDOW_MS = 15 * 60_000;

const WHAT = {
  password: 'wrong passwords',
  code: 'wrong codes',
  reset: 'requests for a new password',
  provider: 'failed sign-ins',
};

function nameOf(kind: keyof typeof WHAT, subject: string): string {
  return `${kind}:${hashOfSecret(subject)}`;
}

export function attempts(kind: keyof typeof WHAT, subject: string, limit: number): Rate {
  return { name: nameOf(kind, subject), limit, windowMs: WINDOW_MS, what: WHAT[kind] };
}

/** The share of a rate that one network address may use. Its name begins with the rate's, so both are lifted together. */
export function fromAddress(rate: Rate, address: string, limit: number): Rate {
  return { ...rate, name: `${rate.name}:${hashOfSecret(address)}`, limit };
}

/** Counted before the guess is checked, so that parallel guesses count too. A right one is given back. */
export function countAttempt({ store, now }: Accounts, rates: Rate[]): Promise<void> {
  return store.transaction(async (transaction) => {
    for (const rate of rates) {
      // Throwing rolls the counts back, so that a throttled caller cannot fill the store with new names.
      const refusal = await countHit(transaction, rate, now());
      if (refusal) throw refusal;
    }
  });
}

export async function giveAttemptBack(transaction: Transaction, rates: Rate[]): Promise<void> {
  for (const { name } of rates) await uncountHit(transaction, name);
}

/** For a user who has just chosen a password. A network address that is locked for every account stays so. */
export async function liftLockOut(transaction: Transaction, { id, email }: User): Promise<void> {
  await deleteWindowsBeginning(transaction, nameOf('password', `account ${email}`));
  await deleteWindowsBeginning(transaction, nameOf('password', `user ${id}`));
  await deleteWindowsBeginning(transaction, nameOf('code', `user ${id}`));
}
