import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

const children = new Set();
process.once('exit', () => {
  for (const child of children) child.kill('SIGKILL');
});

/** Starts `countersign serve` or `countersign runtime`, and resolves once it says that it is ready. */
export async function launch(
  dir,
  command,
  { main = MAIN, nodeOptions = [], onLog = (text) => process.stderr.write(text) } = {},
) {
  const args = [
    ...nodeOptions,
    main,
    ...command,
    '--dir',
    dir,
    ...(command[0] === 'serve' ? ['--port', '0'] : []),
  ];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'pipe'] });
  const ended = once(child, 'close').then(() => children.delete(child));
  children.add(child);
  child.stderr.on('data', onLog);

  const [line] = await Promise.race([once(child.stdout, 'data'), ended.then(() => [])]);
  if (!line) throw new Error(`countersign ${command[0]} ended before it was ready`);

  return {
    pid: child.pid,
    port: Number(/port (\d+)/.exec(line)?.[1]),
    ended,
    signal: (name) => child.kill(name),
    async nextOutput(pattern) {
      for await (const [text] of on(child.stdout, 'data'))
        if (pattern.test(text)) return pattern.exec(text)[0];
    },
    stop(name = 'SIGTERM') {
      child.kill(name);

      return ended;
    },
    /** From Linux's /proc: `VmRSS` now, or `VmHWM` at its peak. */
    megabytes: (kind = 'VmRSS') =>
      Math.round(new RegExp(`${kind}:\\s+(\\d+)`).exec(readFileSync(`/proc/${child.pid}/status`))[1] / 1024),
  };
}
