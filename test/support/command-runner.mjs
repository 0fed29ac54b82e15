// Runs the commands that its parent sends, one after another, as dist/cli/main.js runs one. The modules load once.
import { Readable } from 'node:stream';
import { CommanderError } from 'commander';
import { hasLoadedCompanyCode, outliveStrayErrors } from '../../dist/actions/code/company-code.js';
import { explain } from '../../dist/cli/explain.js';
import { createProgram } from '../../dist/cli/program.js';

let output;

for (const name of ['stdout', 'stderr']) {
  process[name].write = (chunk, ...rest) => {
    output[name] += chunk;
    if (typeof rest.at(-1) === 'function') process.nextTick(rest.at(-1));

    return true;
  };
}

function throwingInsteadOfExiting(command) {
  command.commands.forEach(throwingInsteadOfExiting);

  return command.exitOverride();
}

async function exitCodeOf(args) {
  try {
    await throwingInsteadOfExiting(createProgram()).parseAsync(args, { from: 'user' });

    return process.exitCode ?? 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode;
    console.error(explain(error));

    return 1;
  }
}

outliveStrayErrors();
process.on('disconnect', () => process.exit());

process.on('message', async ({ args, input, env }) => {
  output = { stdout: '', stderr: '' };
  process.env = env;
  process.exitCode = undefined;
  Object.defineProperty(process, 'stdin', { value: Readable.from([input]), configurable: true });

  const code = await exitCodeOf(args);
  for (const event of ['error', 'close', 'end', 'finish']) process.stdout.removeAllListeners(event);

  // A project's actions stay in the module cache, and may have left timers behind.
  process.send({ code, ...output, isReusable: !hasLoadedCompanyCode() });
});
