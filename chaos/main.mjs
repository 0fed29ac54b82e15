// Real processes under load, killed, frozen and cut off at random. docs/guarantees.md has the method.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { scratchFolder } from '../bench/rig/project.mjs';
import { startPostgres } from '../test/support/postgres-server.mjs';
import { seeded } from './random.mjs';
import { chaosRound, FLEETS } from './round.mjs';
import { SABOTAGES } from './sabotage.mjs';

const MAX_FAULTS_SHOWN = 40;

const { values: options } = parseArgs({
  options: {
    store: { type: 'string', multiple: true, default: ['sqlite', 'postgres'] },
    receipts: { type: 'string', multiple: true, default: ['on', 'off'] },
    kills: { type: 'string', default: '250' },
    runs: { type: 'string', default: '2500' },
    seed: { type: 'string', default: '1' },
    'upgrade-from': { type: 'string' },
    verbose: { type: 'boolean', default: false },
    ...Object.fromEntries(Object.keys(SABOTAGES).map((name) => [name, { type: 'boolean' }])),
  },
});
const earlierMain = options['upgrade-from'] && resolve(options['upgrade-from'], 'dist/cli/main.js');

const mistake = [
  !options.store.every((store) => Object.hasOwn(FLEETS, store)) && '--store is sqlite or postgres.',
  !options.receipts.every((receipts) => ['on', 'off'].includes(receipts)) && '--receipts is on or off.',
  !/^\d+$/.test(options.kills) && '--kills is a whole number.',
  !/^[1-9]\d*$/.test(options.runs) && '--runs is a whole number above 0.',
  earlierMain !== undefined &&
    !existsSync(earlierMain) &&
    '--upgrade-from is the folder of a built checkout.',
].find(Boolean);
if (mistake) {
  console.error(mistake);
  process.exit(2);
}

// Most of a kill's cost is the next start. From Node 22 on, the processes share their compiled code.
process.env.NODE_COMPILE_CACHE ??= scratchFolder();

// The exit handlers end the servers and remove their folders.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

const postgres = await startPostgres({ durable: true });

try {
  for (const store of options.store) {
    for (const receipts of options.receipts) {
      const round = {
        store,
        receipts: receipts === 'on',
        kills: Number(options.kills),
        runs: Number(options.runs),
        earlierMain,
        sabotages: Object.keys(SABOTAGES).filter((name) => options[name]),
        onLog: (text) => options.verbose && process.stderr.write(text),
      };
      const startedAt = performance.now();
      const random = seeded(`${options.seed}:${store}:${receipts}`);
      const { faults, ...counts } = await chaosRound(postgres, round, random);
      const seconds = Math.round((performance.now() - startedAt) / 1000);

      console.log(
        `${store}, receipts ${receipts}, ${round.runs} runs: ${faults.length} violations`,
        JSON.stringify({ ...counts, seconds }),
      );
      for (const fault of faults.slice(0, MAX_FAULTS_SHOWN)) console.log(`  ${fault}`);
      if (faults.length > 0) process.exitCode = 1;
    }
  }
} finally {
  await postgres.stop();
}
