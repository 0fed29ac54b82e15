import type { Parts } from '../core.ts';
import { findNextTurn, takeTurnIfFree } from '../store/outbox.ts';

/** How many notices a message in a chat names. It counts the rest. */
export const MAX_LINES_IN_CHAT = 10;
const TIMES_LONGER_IN_A_BURST = 6;

/** Whoever has an address's turn is the only one to send to it. That one replica is told since when it was free. */
export async function takeTurn(
  { store, now }: Parts<'store' | 'now'>,
  address: string,
  forMs: number,
): Promise<{ freeSince: number } | undefined> {
  const freeSince = await findNextTurn(store, address);
  const turn = { now: now(), until: now() + forMs };
  if (freeSince > turn.now) return undefined;

  return (await store.transaction((each) => takeTurnIfFree(each, address, turn))) ? { freeSince } : undefined;
}

/** The first notice after a quiet time goes alone. Those that have had to wait go together. */
export function nextTogether<Due extends { attempts: number; dueAt: number }>(
  due: Due[],
  freeSince: number,
): Due[] {
  const [first] = due;

  return first?.attempts === 0 && first.dueAt >= freeSince ? [first] : due;
}

/** For how long notices are gathered after a message with this many. */
export function gatherMsAfter({ timing }: Parts<'timing'>, count: number): number {
  return timing.gatherMs * (count > 1 ? TIMES_LONGER_IN_A_BURST : 1);
}
