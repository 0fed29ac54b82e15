import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../src/serve.ts';
import { listWorkflows } from '../../src/store/workflows.ts';
import { hasPostgres } from '../support/postgres.ts';
import { createProject, startServer } from '../support/server.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';
import { createPostgresStore } from '../support/template-stores.ts';

const FILES = {
  old: { job: flow([VISIT]) },
  new: { job: flow([ASK, VISIT]), extra: flow([ASK]) },
  broken: { job: flow([{ ...VISIT, set: { vists: 1 } }]) },
};

async function startReplicas() {
  const settings = { store: await createPostgresStore() };
  const dirs = Object.fromEntries(
    Object.entries(FILES).map(([name, workflows]) => [name, createProject({ workflows, settings }).dir]),
  );
  const running = new Map();
  let offset = 0;
  onTestFinished(() => Promise.all([...running.values()].map((each) => each.stop())));

  async function stop(name) {
    await running.get(name)?.stop();
    running.delete(name);
  }

  async function published() {
    const workflows = await listWorkflows([...running.values()][0].core.store);

    return workflows
      .flatMap(({ name, version, archivedAt }) => (archivedAt === null ? `${name} ${version}` : []))
      .sort()
      .join();
  }

  /** Replaces a replica, and gives what is published then. */
  async function deploy(name, files) {
    const options = {
      port: 0,
      host: '127.0.0.1',
      runtime: false,
      log: pino({ level: 'silent' }),
      env: { COUNTERSIGN_SECRET: 's'.repeat(32) },
    };
    await stop(name);
    running.set(
      name,
      await serve({
        ...options,
        dir: dirs[files],
        timing: { heartbeatMs: 20 },
        now: () => Date.now() + offset,
      }),
    );

    return published();
  }

  return {
    deploy,
    stop,
    published,
    passTime: (ms) => {
      offset += ms;
    },
  };
}

test.skipIf(!hasPostgres)(
  'a rolling deploy changes the version once, forwards and back, and a broken file stops nothing',
  async () => {
    const { deploy } = await startReplicas();
    expect([await deploy('a', 'old'), await deploy('b', 'old')]).toEqual(['job 1', 'job 1']);

    const forwards = [await deploy('a', 'new'), await deploy('b', 'old'), await deploy('b', 'new')];
    expect(forwards).toEqual(Array(3).fill('extra 1,job 2'));
    expect([await deploy('a', 'old'), await deploy('b', 'old')]).toEqual(['extra 1,job 2', 'job 3']);
    expect([await deploy('a', 'broken'), await deploy('b', 'broken')]).toEqual(['job 3', 'job 3']);
  },
);

test.skipIf(!hasPostgres)(
  'older files are published once the last server with the later ones has gone',
  async () => {
    const { deploy, stop, published, passTime } = await startReplicas();
    await deploy('a', 'old');
    await deploy('a', 'new');
    expect(await deploy('b', 'old')).toBe('extra 1,job 2');

    await stop('a');
    passTime(7000);
    await expect.poll(published).toBe('job 3');
  },
);

test('a file that fails check leaves its version, and its changed parent, as they were until it is mended', async () => {
  const parent = (steps) => flow([...steps, { id: 'child', type: 'sub-workflow', workflow: 'job' }]);
  const server = await startServer({ workflows: { ...FILES.old, parent: parent([]) } });
  server.writeWorkflow('job', FILES.broken.job);
  server.writeWorkflow('parent', parent([ASK]));
  await server.restart();

  expect([(await server.run('job', 1)).runState, (await server.run('parent', 1)).runState]).toEqual([
    'finished',
    'finished',
  ]);
  expect(server.logs.map(({ msg }) => msg)).toContainEqual(
    expect.stringMatching(/version 1 stays: workflows.job.yaml:\d+: Unknown customers field "vists"/),
  );

  server.writeWorkflow('job', FILES.old.job);
  await server.restart();
  expect((await server.run('parent', 1)).bpmnVersion).toBe(2);
});
