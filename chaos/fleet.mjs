import { setTimeout as sleep } from 'node:timers/promises';
import { launch } from '../bench/rig/processes.mjs';
import { LEASE_MS } from '../dist/store/runtimes.js';

const MAX_DRAIN_MS = 30_000;

/** Countersign's processes, each started again after it is killed. One that ends by itself is a finding. */
export async function startFleet(dir, commands, options) {
  const crashes = [];

  async function start(command) {
    const running = await launch(dir, command, options);
    const member = { ...running, command, isDoomed: false };
    running.ended.then(() => member.isDoomed || crashes.push(`a ${command[0]} process crashed`));

    return member;
  }

  const members = [];
  for (const command of commands) members.push(await start(command));

  const end = (member, signal) => Object.assign(member, { isDoomed: true }).stop(signal);

  return {
    crashes,
    size: members.length,
    ports: () => members.map(({ port }) => port).filter(Boolean),
    async kill(index) {
      await end(members[index], 'SIGKILL');
      members[index] = await start(members[index].command);
    },
    killAll: () => Promise.all(members.map((member) => end(member, 'SIGKILL'))),
    async freeze(index) {
      members[index].signal('SIGSTOP');
      await sleep(LEASE_MS + 2000);
      members[index].signal('SIGCONT');
    },
    stop: () =>
      Promise.all(
        members.map(async (member) => {
          const drained = await Promise.race([
            end(member, 'SIGTERM'),
            sleep(MAX_DRAIN_MS, false, { ref: false }),
          ]);
          if (!drained) crashes.push(`a ${member.command[0]} process did not drain`);
          await end(member, 'SIGKILL');
        }),
      ),
  };
}
