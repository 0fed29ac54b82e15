// 100 test cases on the demo's sample data, from the command's start to its exit.
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { parse, stringify } from 'yaml';
import seed from '../examples/demo/seed.mjs';
import { latencies, median } from './rig/measure.mjs';
import { scratchFolder } from './rig/project.mjs';

const dir = scratchFolder();
const tests = 'examples/demo/tests';
const known = readdirSync(tests).flatMap((file) => parse(readFileSync(join(tests, file), 'utf8')));
const cases = Array.from({ length: 100 }, (_, index) => known[index % known.length]);

cpSync('examples/demo', dir, { recursive: true });
seed(new Database(join(dir, 'shop.db')));
writeFileSync(join(dir, 'cases.yaml'), stringify(cases, { aliasDuplicateObjects: false }));

const command = ['dist/cli/main.js', 'test', 'cases.yaml', '--dir', dir];
console.log(
  `100 cases: ${median(await latencies(5, async () => execFileSync(process.execPath, command))).toFixed(0)} ms`,
);
