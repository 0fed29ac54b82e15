import { readFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { NO_ROLE } from '../access/sight.ts';
import { publicKeyOf, signEvidence, whyNotGenuine } from '../audit/evidence-file.ts';
import { COMMAND_LINE } from '../audit/log.ts';
import { provenEntriesOf } from '../audit/run-entries.ts';
import { loadSecret } from '../config/secret.ts';
import { CountersignError } from '../errors.ts';
import { changeAccounts, command, type DirOption, print, wholeNumber, withAccounts } from './command.ts';

export interface EvidenceOptions {
  evidence?: string;
  key?: string;
  json?: boolean;
}

function read(file: string): Promise<Buffer> {
  return readFile(file).catch((cause: unknown) =>
    Promise.reject(new CountersignError('invalid_input', `The file ${file} cannot be read.`, { cause })),
  );
}

/** Opens no project, so that it works on an auditor's machine. */
export async function verifyEvidence({ evidence, key, json }: EvidenceOptions): Promise<void> {
  if (evidence === undefined || key === undefined)
    throw new CountersignError('invalid_input', 'Give both --evidence and --key.');

  const file = await read(evidence);
  const problem = whyNotGenuine(file, (await read(key)).toString());
  if (problem) {
    if (json) console.log(JSON.stringify({ problem }, null, 2));
    throw new CountersignError('conflict', problem);
  }

  const { run, issuedAt }: { run: { id: number }; issuedAt: string } = JSON.parse(file.toString()).evidence;
  console.log(
    json
      ? JSON.stringify({ runId: run.id, issuedAt }, null, 2)
      : `The evidence of run ${run.id} is as it was signed at ${issuedAt}.`,
  );
}

async function printEvidence(runId: number, options: DirOption & { unmasked?: boolean }): Promise<void> {
  const [
    { findRunWithData },
    { Plans },
    { maskedRun },
    { maskedActivity },
    { evidenceOf },
    { maskingParts },
  ] = await Promise.all([
    import('../store/runs.ts'),
    import('../store/plans.ts'),
    import('../runs/masked-run.ts'),
    import('../operations/views/masked-activity.ts'),
    import('../operations/views/evidence.ts'),
    import('./masked-export.ts'),
  ]);

  const file = await changeAccounts(options, async (accounts) => {
    const { store, activity } = accounts;
    const secret = loadSecret(options.dir);
    const found = await findRunWithData(store, runId);
    if (!found || found.run.request) throw new CountersignError('not_found', `There is no run ${runId}.`);

    const open = { ...found, plan: await new Plans(store).of(found.run) };
    const entries = await provenEntriesOf({ store, secret }, runId);
    const masking = options.unmasked ? undefined : await maskingParts(options.dir, accounts);
    const evidence = masking
      ? await evidenceOf(
          accounts,
          maskedRun(masking.settings, NO_ROLE, open),
          await maskedActivity(masking, NO_ROLE, entries),
        )
      : await evidenceOf(accounts, open, entries);
    const label = `read the evidence of run ${runId}${options.unmasked ? ', unmasked' : ''}`;
    await store.transaction((transaction) =>
      activity.write(transaction, COMMAND_LINE, { action: 'getEvidence', label }),
    );

    return signEvidence(secret, evidence);
  });

  await print(file);
}

export function addEvidenceCommands(audit: Command): void {
  command(audit, 'key', 'print the public key that verifies evidence').action((options: DirOption) =>
    withAccounts(options, () => print(publicKeyOf(loadSecret(options.dir)))),
  );

  command(audit, 'evidence', "print a run's signed evidence")
    .argument('<run>', "the run's id", wholeNumber(Number.MAX_SAFE_INTEGER))
    .option('--unmasked', 'print the true values of masked fields')
    .action(printEvidence);
}
