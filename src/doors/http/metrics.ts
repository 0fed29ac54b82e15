import type { FastifyInstance } from 'fastify';
import { Gauge } from 'prom-client';
import type { Parts } from '../../core.ts';
import { aliveRuntimes } from '../../runs/capabilities.ts';
import { countActiveByStatus, listQueuedRuns } from '../../store/run-lists.ts';
import { assertFromPerson, type Doorkeeper } from './credentials.ts';

/** These are read from the store at each scrape, so every replica reports the same. */
function addStoreGauges(core: Parts<'store' | 'metrics' | 'now'>): void {
  const registers = [core.metrics.registry];

  new Gauge({
    name: 'countersign_active_runs',
    help: 'Runs that have not ended',
    labelNames: ['status'],
    registers,
    async collect() {
      for (const status of ['running', 'waiting', 'failed']) this.set({ status }, 0);
      for (const { status, count } of await countActiveByStatus(core.store)) this.set({ status }, count);
    },
  });
  new Gauge({
    name: 'countersign_queue_age_seconds',
    help: 'How long the oldest pending run has waited for a runtime',
    registers,
    async collect() {
      const [oldest] = await listQueuedRuns(core.store, 'queued', 1);
      this.set(oldest ? (core.now() - oldest.updatedAt) / 1000 : 0);
    },
  });
  new Gauge({
    name: 'countersign_runtimes',
    help: 'Runtimes that are alive',
    registers,
    async collect() {
      this.set((await aliveRuntimes(core)).length);
    },
  });
}

export function routeMetrics(app: FastifyInstance, core: Doorkeeper & Parts<'metrics'>): void {
  const { registry } = core.metrics;
  addStoreGauges(core);

  app.get('/metrics', async (request, reply) => {
    await assertFromPerson(core, request);

    return reply.type(registry.contentType).send(await registry.metrics());
  });
}
