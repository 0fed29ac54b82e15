import { parseArgs } from 'node:util';
import { ENGINES } from './engines.mjs';
import { launch } from './processes.mjs';
import { scratchFolder, writeProject } from './project.mjs';

/** Serves the workflow on each `--database` in turn, and prints what `measure` says of it. */
export async function measureOnEachEngine(schema, workflow, measure) {
  const { values: options } = parseArgs({
    options: {
      database: { type: 'string', multiple: true, default: ['sqlite', 'postgres', 'mariadb'] },
      profile: { type: 'string' },
    },
  });
  const nodeOptions = options.profile ? ['--cpu-prof', `--cpu-prof-dir=${options.profile}`] : [];

  async function serveAndMeasure({ settings, query }, dir) {
    for (const statement of schema) await query(statement);
    const project = await writeProject(dir, { settings, workflow, clients: 1 });
    await project.store.close();

    const server = await launch(dir, ['serve'], { nodeOptions });

    return measure({ query, port: server.port, token: project.assistants[0] }).finally(() => server.stop());
  }

  for (const name of options.database) {
    const dir = scratchFolder();
    const engine = await ENGINES[name](dir);

    console.log(name, await serveAndMeasure(engine, dir).finally(engine.stop));
  }
}
