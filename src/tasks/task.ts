import { whyNotApproveAction } from '../access/action-rules.ts';
import { grantsOf, inboxesOfUser, type Route } from '../access/grants.ts';
import { sightOf } from '../access/sight.ts';
import type { Parts } from '../core.ts';
import type { Foreseen } from '../data/change-set.ts';
import type { FieldRef } from '../definition/masks/mask.ts';
import { CountersignError } from '../errors.ts';
import type { RecordRef, Source } from '../machine/readings.ts';
import { findUserIfActive, teamsOf, type User } from '../store/users.ts';
import { hasReadAs, mayReadAll } from './readable.ts';
import { whyNotWrite, whyNotWriteUnseen } from './write-rights.ts';

/** Whom a task is put to: the teams that have the inbox or, with none, one team. */
export interface Address {
  inbox: string | null;
  team: string;
}

/** Something that waits for a person: a step of a run, or an approval request. */
export interface Task {
  /** Without one, it is for everybody whom the rules below let through. */
  address?: Address;
  /** The person who started it, and anybody else that it would be done as. */
  requesterIds: number[];
  /** The records that it is about. */
  subjects: RecordRef[];
  /** Further records whose values it shows. */
  sources?: Source[];
  /** For a run that has been taken over: as whom it read each of those. */
  readers?: Record<string, number | null>;
  /** The fields to which a yes gives a value. */
  written?: FieldRef[];
  /** Set if somebody other than this user must answer. */
  notFor?: number;
  /** Set if only people with one of these roles may answer. */
  roles?: string[];
  /** Further people to whom it is open: those of another inbox, or with other roles. */
  also?: { inbox?: string; roles?: string[] };
  /** Set if answering runs this action, which takes the grant to approve it. */
  approves?: string;
  /** Set if these are written as whoever answers, which takes the grants to make them directly. */
  writes?: Foreseen;
  /** Set if other grants will do for `writes` too. */
  route?: Route;
  /** Set if people of several kinds are asked: whoever answers must fit one of these as well. */
  anyOf?: Task[];
}

export function refuseIf(reason: string | undefined): void {
  if (reason !== undefined) throw new CountersignError('forbidden', reason);
}

export function isAddressedTo(
  { settings }: Parts<'settings'>,
  user: User,
  { inbox, team }: Address,
): boolean {
  return inbox === null ? teamsOf(user).includes(team) : inboxesOfUser(settings, user).includes(inbox);
}

function mayRead(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  task: Task,
  records: Source[],
): Promise<boolean> {
  return mayReadAll(core, user, records, {
    hasRead: hasReadAs(user, task.requesterIds.includes(user.id), task.readers),
  });
}

/** The task as it is put to the further people. */
function asWidened({ also, ...task }: Task): Task {
  const { address } = task;

  return {
    ...task,
    address: address && { ...address, inbox: also?.inbox ?? address.inbox },
    roles: also?.roles,
  };
}

/** Why the task is not this person's to work on, if it is not. */
export async function whyNotHandle(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  task: Task,
): Promise<string | undefined> {
  const { address } = task;
  const isTheirs = [address, asWidened(task).address].some((each) => each && isAddressedTo(core, user, each));
  if (address && !isTheirs) {
    return address.inbox === null
      ? `This run is for the team "${address.team}" to handle.`
      : `This run is for the teams that have the inbox "${address.inbox}" to handle.`;
  }

  return (await mayRead(core, user, task, task.subjects))
    ? undefined
    : "Your role cannot read this task's record.";
}

/** The one set of rules on who may say yes. */
export async function whyNotAnswerTask(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  task: Task,
): Promise<string | undefined> {
  if (task.also)
    return (
      (await whyNotAnswerTask(core, user, asWidened(task))) &&
      whyNotAnswerTask(core, user, { ...task, also: undefined })
    );

  const { notFor, roles, approves, writes, requesterIds, sources = [] } = task;
  const notTheirs =
    (writes && whyNotWrite(core, user, writes, task.route)) ?? (await whyNotHandle(core, user, task));
  if (notTheirs) return notTheirs;
  if (user.isService) return 'A service user cannot answer for a person.';
  if (notFor === user.id) return 'This step needs someone other than the person who started the run.';
  if (notFor !== undefined && requesterIds.includes(user.id))
    return 'This step needs someone other than the person as whom the run acts.';
  if (roles && !roles.includes(user.role)) return `This step needs one of these roles: ${roles.join(', ')}.`;

  const notApprover = approves && whyNotApproveAction(core.settings, user, approves, requesterIds);
  if (notApprover) return notApprover;

  const misfits = await Promise.all((task.anyOf ?? []).map((kind) => whyNotAnswerTask(core, user, kind)));
  if (misfits.length > 0 && misfits.every(Boolean)) return misfits[0];

  const unseen = whyNotWriteUnseen(sightOf(core.settings, { user }), task.written);
  if (unseen) return unseen;

  return (await mayRead(core, user, task, sources))
    ? undefined
    : 'Your role cannot read the records that this step is about.';
}

/** Whether somebody who has approved still could. Rows are not looked at: the run itself may have changed them since. */
export async function isStillEntitled(
  core: Parts<'settings' | 'store' | 'database' | 'now'>,
  userId: number,
  task: Task,
): Promise<boolean> {
  const user = await findUserIfActive(core.store, userId, null);
  if (!user || (await whyNotAnswerTask(core, user, { ...task, subjects: [], sources: [] }))) return false;

  const grants = grantsOf(core.settings, user, 'direct', core.now());

  return task.subjects.every(({ collection }) => grants.can(collection, 'read'));
}
