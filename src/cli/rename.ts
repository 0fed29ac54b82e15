import { Argument, type Command } from 'commander';
import { rename } from '../access/renamed.ts';
import { COMMAND_LINE } from '../audit/log.ts';
import { NAME_KINDS, type NameKind } from '../store/names.ts';
import { changeAccounts, command, type DirOption } from './command.ts';

export function addRenameCommand(program: Command): void {
  command(program, 'rename', 'move runs and users to the new name of an inbox, a role or a team')
    .addArgument(new Argument('<kind>', 'what was renamed in countersign.yaml').choices(NAME_KINDS))
    .argument('<old>', 'its former name')
    .argument('<new>', 'its name now')
    .action(async (kind: NameKind, from: string, to: string, options: DirOption) => {
      const moved = await changeAccounts(options, (accounts) =>
        rename(accounts, COMMAND_LINE, { kind, from, to }),
      );

      console.log(`Moved ${moved} from the ${kind} "${from}" to "${to}".`);
    });
}
