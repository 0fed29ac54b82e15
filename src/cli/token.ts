import { type Command, Option } from 'commander';
import { createToken, emailsById, requireUser, revokeToken } from '../access/accounts.ts';
import { requireEnabled } from '../access/administer.ts';
import { COMMAND_LINE } from '../audit/log.ts';
import { CountersignError } from '../errors.ts';
import { listTokens } from '../store/tokens.ts';
import { TOKEN_KINDS, TOKEN_SCOPES, type TokenKind, type TokenScope } from '../vocabulary.ts';
import { changeAccounts, command, type DirOption, print, wholeNumber, withAccounts } from './command.ts';
import { printList } from './table.ts';

interface CreateOptions extends DirOption {
  for: TokenKind;
  scope?: TokenScope[];
  name?: string;
}

function create(email: string, options: CreateOptions): Promise<void> {
  return changeAccounts(options, async (accounts) => {
    const user = requireEnabled(await requireUser(accounts, email));

    if (options.scope && options.for === 'scim')
      throw new CountersignError('invalid_input', 'A SCIM token calls no tools, so it takes no --scope.');

    const request = { userId: user.id, kind: options.for, name: options.name, scopes: options.scope };
    const { secret } = await createToken(accounts, COMMAND_LINE, request);
    await print(`${secret}\n`);
  });
}

function list(options: DirOption & { json?: boolean }): Promise<void> {
  return withAccounts(options, async ({ store, now }) => {
    const emails = await emailsById(store);
    const rows = (await listTokens(store)).map(
      ({ id, userId, kind, name, scopes, createdAt, expiresAt, revokedAt }) => ({
        id,
        email: emails.get(userId) ?? null,
        kind,
        name,
        scopes,
        createdAt: new Date(createdAt).toISOString(),
        revoked: revokedAt !== null,
        expired: expiresAt !== null && expiresAt <= now(),
      }),
    );

    printList(rows, options);
  });
}

export function addTokenCommands(program: Command): void {
  const token = program.command('token').description('manage tokens, with the server running or stopped');

  command(token, 'create <email>', 'print a new token; only its hash is stored')
    .addOption(new Option('--for <kind>', 'where it works').choices(TOKEN_KINDS).makeOptionMandatory())
    .addOption(
      new Option('--scope <scope...>', 'which tools it may call; default: all but mcp:draft').choices(
        TOKEN_SCOPES,
      ),
    )
    .option('--name <name>', 'how the activity log names its holder, such as "Claude Code"')
    .action(create);

  command(token, 'list', 'list the tokens').option('--json', 'print JSON').action(list);

  command(token, 'revoke', 'refuse a token from its next call, and its runs from their next step')
    .argument('<id>', 'its id in `token list`', wholeNumber(Number.MAX_SAFE_INTEGER))
    .action(async (id: number, options: DirOption) => {
      await changeAccounts(options, (accounts) => revokeToken(accounts, COMMAND_LINE, id));
      console.log(`Revoked token ${id}.`);
    });
}
