import { pipeline } from 'node:stream/promises';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Accounts } from '../access/accounts.ts';
import { emailsById } from '../access/accounts.ts';
import { everyEntry } from '../audit/entries.ts';
import { eraseValues, type Kept } from '../audit/erase.ts';
import { COMMAND_LINE } from '../audit/log.ts';
import { verifyLog } from '../audit/verify.ts';
import { loadSecret } from '../config/secret.ts';
import { counted } from '../definition/counts.ts';
import { CountersignError } from '../errors.ts';
import { readLists } from '../store/activity-lists.ts';
import type { RawEntryWithValues } from '../store/seals.ts';
import { changeAccounts, command, type DirOption, withAccounts } from './command.ts';
import { addEvidenceCommands, type EvidenceOptions, verifyEvidence } from './evidence.ts';

/** What cannot be read goes out as the text that it is, since that is the evidence. */
function listsOf(raw: Pick<RawEntryWithValues, 'recordIds' | 'changes'>) {
  const { recordIds, changes = null, isDamaged } = readLists(raw);

  return isDamaged ? { recordIds: raw.recordIds, changes: raw.changes, isDamaged } : { recordIds, changes };
}

/** One that was copied badly must not be reported as tampering. */
function checkpoint(text: string): string {
  if (/^\d+:[\w-]{43}$/.test(text.trim())) return text.trim();

  throw new InvalidArgumentError('Copy it whole, as `audit verify` printed it.');
}

async function verify(options: DirOption & EvidenceOptions & { checkpoint?: string }): Promise<void> {
  if (options.evidence !== undefined || options.key !== undefined) return verifyEvidence(options);

  const verdict = await withAccounts(options, ({ store }) =>
    verifyLog({ store, secret: loadSecret(options.dir) }, options.checkpoint),
  );

  if (options.json) console.log(JSON.stringify(verdict, null, 2));
  if (verdict.problem) {
    const { problem, entryIds = [] } = verdict;
    const all = entryIds.length > 1 ? ` These entries are affected: ${entryIds.join(', ')}.` : '';

    throw new CountersignError('conflict', `The activity log was altered. ${problem}${all}`);
  }
  if (options.json) return;

  console.log(
    `The activity log is intact: ${verdict.verifiedEntries} entries verified, ${verdict.unsealedEntries} not sealed yet.`,
  );
  if (verdict.prunedUntil) console.log(`Retention has removed the entries up to ${verdict.prunedUntil}.`);
  if (verdict.checkpoint) console.log(`Checkpoint, to keep somewhere else: ${verdict.checkpoint}`);
}

type ExportOptions = DirOption & { format: string; unmasked?: boolean };

async function* exported(
  accounts: Accounts,
  { dir, format, unmasked }: ExportOptions,
): AsyncGenerator<string> {
  const { store } = accounts;
  const mask = unmasked ? undefined : await (await import('./masked-export.ts')).exportMasker(dir, accounts);
  const { activityCsv } = await import('../operations/views/activity-csv.ts');
  const emails = await emailsById(store);
  if (format === 'csv') yield activityCsv([]);

  for await (const { salt: _salt, changesDigest: _digest, proof: _proof, ...raw } of everyEntry(store)) {
    const whole = {
      ...raw,
      createdAt: new Date(raw.createdAt).toISOString(),
      userEmail: emails.get(raw.userId ?? 0) ?? null,
      ...listsOf(raw),
    };
    const entry = (await mask?.(whole)) ?? whole;

    yield format === 'csv' ? activityCsv([entry], { isContinuation: true }) : `${JSON.stringify(entry)}\n`;
  }
}

const KEPT: Record<keyof Kept, string> = {
  runIds: 'These active runs keep theirs, so erase again once they have ended',
  requestIds: 'These approval requests keep theirs until they are decided',
  entryIds:
    'These entries keep a comment, a message or an error in their sealed text, until retention removes them',
  testCases: 'These saved test cases name the record, and are kept until you delete them in the editor',
};

async function erase(collection: string, recordId: string, options: DirOption): Promise<void> {
  const { entries, endedRuns, notes, kept } = await changeAccounts(options, (accounts) =>
    eraseValues(accounts, COMMAND_LINE, collection, recordId),
  );

  console.log(
    `Erased the values of ${counted(entries, 'entry', 'entries')} and ${counted(endedRuns, 'ended run')}. The record's id stays.`,
  );
  if (notes > 0) console.log(`Removed ${counted(notes, 'note')}.`);
  for (const [kind, text] of Object.entries(KEPT)) {
    const names = kept[kind as keyof Kept];
    if (names.length > 0) console.log(`${text}: ${names.join(', ')}.`);
  }
}

export function addAuditCommands(program: Command): void {
  const audit = program.command('audit').description('verify, export and erase from the activity log');

  command(audit, 'verify', 'check that no entry was forged, edited, removed or reordered')
    .option(
      '--checkpoint <checkpoint>',
      'one that an earlier verification printed; finds a cut-off tail',
      checkpoint,
    )
    .addOption(
      new Option('--evidence <file>', "check a run's evidence instead, with no project").conflicts(
        'checkpoint',
      ),
    )
    .option('--key <file>', 'the public key for that, as `audit key` printed it')
    .option('--json', 'print JSON')
    .action(verify);

  addEvidenceCommands(audit);

  command(audit, 'export', 'print every entry, oldest first')
    .addOption(new Option('--format <format>', 'the format').choices(['jsonl', 'csv']).default('jsonl'))
    .option('--unmasked', 'print the true values of masked fields')
    .action((options: ExportOptions) =>
      withAccounts(options, (accounts) =>
        pipeline(exported(accounts, options), process.stdout, { end: false }),
      ),
    );

  command(
    audit,
    'erase <collection> <recordId>',
    "remove a record's before and after values; the log still verifies",
  ).action(erase);
}
