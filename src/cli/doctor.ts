import { type Command, InvalidArgumentError } from 'commander';
import { CountersignError } from '../errors.ts';
import { command } from './command.ts';
import type { DoctorOptions, Finding } from './doctor/examine.ts';

function httpUrl(text: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol)) return url.origin + url.pathname;

  throw new InvalidArgumentError('It must be an address such as https://flows.example.com.');
}

async function runDoctor(options: DoctorOptions & { json?: boolean }): Promise<void> {
  const { examine } = await import('./doctor/examine.ts');
  const findings: Finding[] = [];

  for await (const finding of examine(options)) {
    const { check, status, detail } = finding;
    findings.push(finding);
    if (!options.json) console.log(`${status.padEnd(8)}${check}${status === 'failed' ? '' : `: ${detail}`}`);
  }
  if (options.json) console.log(JSON.stringify(findings, null, 2));

  const failure = findings.find(({ status }) => status === 'failed');
  if (failure) throw new CountersignError('unprocessable', failure.detail);
  if (!options.json) console.log('Found nothing wrong.');
}

export function addDoctorCommand(program: Command): void {
  command(
    program,
    'doctor',
    'walk the path an assistant takes to connect, and name the first thing that is wrong',
  )
    .option('--url <url>', 'the address that assistants are given; default: `url` in the settings', httpUrl)
    .option('--json', 'print the findings as JSON')
    .action(runDoctor);
}
