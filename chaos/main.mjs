// Real processes under load, killed, frozen and cut off at random. docs/guarantees.md has the method.
import { hash } from 'node:crypto';
import { parseArgs } from 'node:util';
import { startPostgres } from '../test/support/postgres-server.mjs';
import { chaosRound } from './round.mjs';

const { values: options } = parseArgs({
  options: {
    store: { type: 'string', multiple: true, default: ['sqlite', 'postgres'] },
    receipts: { type: 'string', multiple: true, default: ['on', 'off'] },
    kills: { type: 'string', default: '100' },
    runs: { type: 'string', default: '10000' },
    seed: { type: 'string', default: '1' },
    'double-a-write': { type: 'boolean', default: false },
    verbose: { type: 'boolean', default: false },
  },
});

let draws = 0;
const random = () => hash('sha256', `${options.seed}:${draws++}`, 'buffer').readUInt32BE() / 2 ** 32;

const postgres = await startPostgres({ durable: true });

try {
  for (const store of options.store) {
    for (const receipts of options.receipts) {
      const round = {
        store,
        receipts: receipts === 'on',
        kills: Number(options.kills),
        runs: Number(options.runs),
        doubleAWrite: options['double-a-write'],
        onLog: (text) => options.verbose && process.stderr.write(text),
      };
      const { faults, ...counts } = await chaosRound(postgres, round, random);

      console.log(
        `${store}, receipts ${receipts}, ${round.runs} runs: ${faults.length} violations`,
        JSON.stringify(counts),
      );
      for (const fault of faults.slice(0, 20)) console.log(`  ${fault}`);
      if (faults.length > 0) process.exitCode = 1;
    }
  }
} finally {
  await postgres.stop();
}
