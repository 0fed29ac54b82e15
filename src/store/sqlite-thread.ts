import { once } from 'node:events';
import { createRequire } from 'node:module';
import { type MessagePort, Worker } from 'node:worker_threads';
import { type Links, runInTurn } from './chain.ts';
import type { ChainResult } from './sql.ts';
import { connect, type StoreConnection } from './sqlite-connection.ts';

type Results = (ChainResult | undefined)[];

/** Runs in the thread, from its source text. A commit that fails is not caught, and so ends the thread. */
function serveChains(
  port: MessagePort,
  { database, rowsOf, idFrom }: StoreConnection,
  run: typeof runInTurn,
): void {
  port.on('message', (chains: Links[] | null) => {
    if (!chains) {
      database.close();

      return port.close();
    }

    let results: Results | undefined;

    try {
      rowsOf('begin immediate');
      results = chains.map((links) => run(idFrom, links, Error));
    } catch {
      if (database.inTransaction) rowsOf('rollback');
    }
    if (results) rowsOf('commit');
    port.postMessage(results);
  });
}

/** Commits a busy server's chains on another core, while the event loop goes on. It starts when first needed. */
export class CommittingThread {
  #worker: Worker | undefined;

  constructor(private readonly path: string) {}

  /** One call at a time. Nothing, if a chain failed, and then none was written. */
  async commit(chains: Links[]): Promise<Results | undefined> {
    this.#worker ??= this.#start();
    const worker = this.#worker;

    try {
      worker.ref();
      worker.postMessage(chains);
      const [results] = await once(worker, 'message');
      worker.unref();

      return results;
    } catch (error) {
      this.#worker = undefined;
      throw error;
    }
  }

  async close(): Promise<void> {
    const worker = this.#worker;
    if (!worker) return;

    this.#worker = undefined;
    worker.ref();
    worker.postMessage(null);
    await once(worker, 'exit');
  }

  #start(): Worker {
    const library = createRequire(import.meta.url).resolve('better-sqlite3');
    const program = `const { parentPort, workerData: { library, path } } = require('node:worker_threads');
      (${serveChains})(parentPort, (${connect})(require(library), path, 'writing'), ${runInTurn});`;

    // Without the process's own options, of which `--input-type=module` would take `require` away.
    return new Worker(program, { eval: true, execArgv: [], workerData: { library, path: this.path } });
  }
}
