import type { Author } from '../audit/log.ts';
import { inboxesOf, type Settings } from '../config/settings.ts';
import type { Problem } from '../definition/document/problem.ts';
import { suggestionFor } from '../definition/suggest.ts';
import { CountersignError } from '../errors.ts';
import { listNamesInUse, type NameKind, renameEverywhere } from '../store/names.ts';
import type { Sql } from '../store/sql.ts';
import type { Accounts } from './accounts.ts';

function namesIn(settings: Settings, kind: NameKind): string[] {
  if (kind === 'inbox') return inboxesOf(settings);

  return Object.keys(kind === 'role' ? settings.roles : settings.teams);
}

/** Runs and users that have an inbox, a role or a team which the settings no longer name. */
export async function warnOfStranded(sql: Sql, settings: Settings): Promise<Problem[]> {
  const stranded = (await listNamesInUse(sql)).filter(
    ({ kind, name }) => !namesIn(settings, kind).includes(name),
  );

  return stranded.map(({ kind, name, holder, count, example }) => ({
    file: 'countersign.yaml',
    line: 1,
    severity: 'warning',
    message: `There is no ${kind} "${name}", but ${holder} ${example}${count > 1 ? ` and ${count - 1} more have` : ' has'} it.`,
    suggestion: `Move them with \`countersign rename ${kind} ${JSON.stringify(name)} NEW\`.`,
  }));
}

export function rename(
  { store, settings, activity }: Accounts,
  author: Author,
  { kind, from, to }: { kind: NameKind; from: string; to: string },
): Promise<number> {
  const names = namesIn(settings, kind);
  if (!names.includes(to)) {
    throw new CountersignError(
      'invalid_input',
      `The settings have no ${kind} "${to}". ${suggestionFor(to, names)}`,
    );
  }

  return store.transaction(async (transaction) => {
    const moved = await renameEverywhere(transaction, kind, from, to);
    const label = `moved ${moved} users and runs from the ${kind} "${from}" to "${to}"`;
    await activity.write(transaction, author, { action: 'rename', label });

    return moved;
  });
}
