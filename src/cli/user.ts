import { text } from 'node:stream/consumers';
import { type Command, Option } from 'commander';
import { type Accounts, addUser, requireUser, setUserDisabled } from '../access/accounts.ts';
import { createPasswordLink } from '../access/administer.ts';
import type { IssuedLink, Site } from '../access/links.ts';
import { createRecoveryLink } from '../access/lost-passwords.ts';
import { assertPasswordsOn } from '../access/password-rules.ts';
import { hashPassword } from '../access/passwords.ts';
import { COMMAND_LINE } from '../audit/log.ts';
import { CountersignError } from '../errors.ts';
import { hasAdminWithPassword } from '../store/sign-in.ts';
import { listUsers, memberOf, teamsOf } from '../store/users.ts';
import { LEVELS, type Level } from '../vocabulary.ts';
import { changeAccounts, collect, command, type DirOption, withAccounts } from './command.ts';
import { DEFAULT_PORT } from './serve.ts';
import { printList } from './table.ts';

interface AddOptions extends DirOption {
  level?: Level;
  role: string;
  team: string[];
  tag?: string[];
  passwordStdin?: boolean;
  service?: true;
}

function readTag(tag: string): [string, string] {
  const equals = tag.indexOf('=');
  if (equals < 1) throw new CountersignError('invalid_input', `Write a tag as key=value, not as "${tag}".`);

  return [tag.slice(0, equals), tag.slice(equals + 1)];
}

function siteOf(accounts: Accounts): Site {
  return {
    ...accounts,
    url: () => (accounts.settings.url ?? `http://localhost:${DEFAULT_PORT}`).replace(/\/+$/, ''),
  };
}

function printLink({ settings }: Accounts, what: string, { url, expiresAt }: IssuedLink): void {
  console.log(`${what} It works once, until ${new Date(expiresAt).toUTCString()}:\n${url}`);
  if (!settings.url) console.log(`If the server's port is not ${DEFAULT_PORT}, change it in the link.`);
}

/** The first user ends the link that `serve` prints for the first admin, and then nobody could invite them. */
async function inviteIfNoAdminCan(accounts: Accounts, userId: number): Promise<void> {
  if (!accounts.settings.signIn.passwords || (await hasAdminWithPassword(accounts.store))) return;

  const { link } = await createPasswordLink(siteOf(accounts), COMMAND_LINE, userId);
  printLink(accounts, 'They choose a password with this link.', link);
}

function reset(email: string, options: DirOption): Promise<void> {
  return changeAccounts(options, async (accounts) => {
    const link = await createRecoveryLink(siteOf(accounts), COMMAND_LINE, await requireUser(accounts, email));
    printLink(accounts, 'This link sets a new password and clears the second factor.', link);
  });
}

async function add(email: string, options: AddOptions): Promise<void> {
  const { service: isService, level = isService && 'user', role, team, tag = [] } = options;
  if (!level) throw new CountersignError('invalid_input', `Give --level, one of: ${LEVELS.join(', ')}.`);

  const tags = Object.fromEntries(tag.map(readTag));
  const passwordHash = options.passwordStdin
    ? await hashPassword((await text(process.stdin)).replace(/\r?\n$/, ''))
    : undefined;

  await changeAccounts(options, async (accounts) => {
    if (passwordHash) assertPasswordsOn(accounts.settings);

    const user = await addUser(accounts, COMMAND_LINE, {
      email,
      level,
      role,
      ...memberOf(team),
      tags,
      passwordHash,
      isService,
    });
    console.log(`Added ${user.email} as user ${user.id}.`);
    if (!passwordHash && !isService) await inviteIfNoAdminCan(accounts, user.id);
  });
}

function switchUser(isDisabled: boolean): (email: string, options: DirOption) => Promise<void> {
  return (email, options) =>
    changeAccounts(options, async (accounts) => {
      await setUserDisabled(accounts, COMMAND_LINE, await requireUser(accounts, email), isDisabled);
      console.log(`${isDisabled ? 'Disabled' : 'Enabled'} ${email}.`);
    });
}

export function addUserCommands(program: Command): void {
  const user = program.command('user').description('manage users, with the server running or stopped');

  command(user, 'add <email>', 'add a user')
    .addOption(new Option('--level <level>', 'what they may administer').choices(LEVELS))
    .requiredOption('--role <role>', 'a role of countersign.yaml: which data and actions they may use')
    .requiredOption('--team <team>', 'a team of countersign.yaml; may be repeated', collect)
    .option('--tag <key=value>', 'a value that scopes can use; may be repeated', collect)
    .option('--password-stdin', 'read their password from standard input')
    .addOption(
      new Option(
        '--service',
        'a user for schedules and watches to run as, who cannot sign in or approve',
      ).conflicts('passwordStdin'),
    )
    .action(add);

  command(user, 'list', 'list the users')
    .option('--json', 'print JSON')
    .action(async (options: DirOption & { json?: boolean }) => {
      const users = await withAccounts(options, ({ store }) => listUsers(store));

      printList(
        users.map(({ disabledAt, isService = false, otherTeams, ...rest }) => ({
          ...rest,
          teams: teamsOf({ ...rest, otherTeams }),
          disabled: disabledAt !== null,
          service: isService,
        })),
        options,
      );
    });

  command(
    user,
    'disable <email>',
    "refuse a user's tokens, sessions and runs from their next call or step",
  ).action(switchUser(true));
  command(user, 'reset <email>', 'print a link that sets a new password and clears the second factor').action(
    reset,
  );
  command(
    user,
    'enable <email>',
    "undo `user disable`, or overrule the identity provider and revoke the user's tokens",
  ).action(switchUser(false));
}
