import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, test } from 'vitest';
import { postgresProgram } from '../support/postgres-server.mjs';

const chaos = (...flags: string[]) => promisify(execFile)(process.execPath, ['chaos/main.mjs', ...flags]);

const VIOLATIONS = {
  'mint-money': [/^money is not conserved: the total is off by 1$/],
  'halve-a-change': [/^job \d+ wrote 1 ledger rows at transfer\d+, not 2$/],
  'double-a-write': [/^job 1 left first at 2, not 1$/],
  'double-a-call': [/^job \d+ had the service act 2 times at call\d+, not once$/],
  'pay-another-amount': [
    /^job \d+ paid \d+00 at vote\d+, which 0 of \d approvers saw$/,
    /^job \d+ paid \d+00 at vote\d+, when the price was \d+$/,
  ],
  'double-a-direct-write': [/^the call \d+ wrote 2 rows, not 1$/],
  'lose-a-proposal': [/^the proposal \d+ has 1 completed entries for 0 rows$/],
  overspend: [/^the grant 1 overspent its budget: 21 rows of 20$/],
  'strand-an-amount': [/^the grant 2 stranded an amount: it is refused at 19 rows of 20$/],
  'lose-a-timer': [/^job \d+ went past timer\d+ 0 times, not once$/],
  'lose-an-event': [/^job \d+ went past event\d+ 0 times, not once$/],
  'lose-a-schedule': [/^job \d+ got 0 runs from its schedule trigger, not 1$/],
  'lose-a-watch': [/^job \d+ got 0 runs from its watch trigger, not 1$/],
  'lose-an-entry': [/^job 2 did second with no entry that says so$/],
};

describe.skipIf(!postgresProgram)('the chaos judge', () => {
  let verdict: { code?: number; stdout: string };

  beforeAll(async () => {
    const sabotages = Object.keys(VIOLATIONS).map((name) => `--${name}`);

    verdict = await chaos('--store=sqlite', '--receipts=on', '--kills=0', '--runs=10', ...sabotages).catch(
      (error) => error,
    );
  });

  test.each(Object.entries(VIOLATIONS))('notices --%s', (_, patterns) => {
    const lines = verdict.stdout.split('\n').map((line) => line.trim());

    expect(verdict.code).toBe(1);
    for (const pattern of patterns) expect(lines.filter((line) => pattern.test(line))).toHaveLength(1);
  });
});

test('the chaos round refuses a value that it cannot honour', async () => {
  await expect(chaos('--receipts=yes')).rejects.toMatchObject({
    code: 2,
    stderr: '--receipts is on or off.\n',
  });
});
