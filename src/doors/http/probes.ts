import type { FastifyInstance } from 'fastify';
import type { Core } from '../../core.ts';
import { CountersignError } from '../../errors.ts';
import { sendError } from './errors.ts';
import { routeMetrics } from './metrics.ts';

/** What every process answers, a runtime of its own too. Probes reach it by its own address, so any host name will do. */
export function routeProbes(app: FastifyInstance, core: Core): void {
  app.setErrorHandler((error, request, reply) => sendError(core, error, request, reply));
  app.setNotFoundHandler(() => {
    throw new CountersignError('unknown_route', 'There is no such route.');
  });

  app.get('/health', async () => ({ state: core.draining.aborted ? 'draining' : 'running' }));
  routeMetrics(app, core);
}
