import type { Actor } from '../access/actor.ts';
import type { Parts } from '../core.ts';
import { listPasswordHolders } from '../store/password-holders.ts';
import type { Run } from '../store/runs.ts';
import type { Sql } from '../store/sql.ts';
import { findMakerOfToken } from '../store/tokens.ts';
import { type Task, whyNotAnswerTask } from './task.ts';

const SAME_HANDS =
  'This needs two different people, and an admin was shown the link with which one of you chose their password. ' +
  'A reset by email, or with `countersign user reset`, tells you apart again.';

/** Whoever made a token for a colleague has seen it, so what is said with it is not the colleague's word. */
export function whyNotOwnWord({ madeBy }: Actor): string | undefined {
  return madeBy === undefined
    ? undefined
    : "Somebody else made this token, so it cannot answer, approve or steer a run in its user's name. Use the web app, or a token that the user made.";
}

/** The user, and every account that reset links may have put in the same hands. */
export async function accountsInSameHands(sql: Sql, id: number): Promise<Set<number>> {
  const known = await listPasswordHolders(sql);
  const ids = new Set([id]);
  for (const reached of ids) {
    for (const { userId, adminId } of known)
      if (reached === userId || reached === adminId) ids.add(userId).add(adminId);
  }

  return ids;
}

/** `whyNotAnswerTask`, for a call: one person must not be able to pass for two. */
export async function whyNotAnswerAs(
  core: Parts<'settings' | 'store' | 'database' | 'now'>,
  actor: Actor,
  task: Task,
  { run, voterIds = [] }: { run: Pick<Run, 'tokenId'>; voterIds?: number[] },
): Promise<string | undefined> {
  const { user } = actor;
  const refusal = whyNotOwnWord(actor) ?? (await whyNotAnswerTask(core, user, task));
  if (refusal || (task.notFor === undefined && task.approves === undefined)) return refusal;

  const ids = await accountsInSameHands(core.store, user.id);
  const isOtherAccount = (id: number): boolean => id !== user.id && ids.has(id);
  if (voterIds.some(isOtherAccount)) return SAME_HANDS;

  const makerId = run.tokenId === null ? null : await findMakerOfToken(core.store, run.tokenId);
  const couldHaveAsked = task.requesterIds.some(isOtherAccount) || (makerId !== null && ids.has(makerId));
  if (!couldHaveAsked || !(await whyNotAnswerTask(core, user, { ...task, requesterIds: [user.id] })))
    return undefined;

  return makerId === user.id
    ? 'This was asked for with a token that you made, so someone else must approve it.'
    : SAME_HANDS;
}
