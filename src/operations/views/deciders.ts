import type { Parts } from '../../core.ts';
import { cursorsOf } from '../../machine/run.ts';
import { type OpenRun, waitOf } from '../../runs/open-run.ts';
import { whyNotAssignTo } from '../../runs/permissions.ts';
import { listUsers, type User } from '../../store/users.ts';

const MAX_NAMED = 50;

export async function emailsOfThoseWho(
  core: Parts<'store'>,
  fits: (user: User) => Promise<boolean>,
): Promise<string[]> {
  const emails: string[] = [];

  for (const user of await listUsers(core.store)) {
    if (user.disabledAt === null && (await fits(user))) emails.push(user.email);
    if (emails.length === MAX_NAMED) break;
  }

  return emails;
}

/** Those who could take the run further at any of its tasks. Nothing, unless it waits for a person. */
export async function decidersOf(
  core: Parts<'settings' | 'store' | 'database' | 'now'>,
  open: OpenRun,
): Promise<string[] | undefined> {
  const { run } = open;
  const tasks = cursorsOf(run).filter((entry) => waitOf(run, entry)?.kind === 'person');
  if (run.state !== 'parked' || tasks.length === 0) return undefined;

  return emailsOfThoseWho(core, async (user) => {
    for (const entry of tasks) if (!(await whyNotAssignTo(core, user, open, entry))) return true;

    return false;
  });
}
