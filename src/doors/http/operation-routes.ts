import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Actor } from '../../access/actor.ts';
import type { Core } from '../../core.ts';
import { CountersignError } from '../../errors.ts';
import { callAs } from '../../operations/dispatch.ts';
import type { Operation } from '../../operations/operation.ts';
import { OPERATIONS } from '../../operations/registry.ts';
import { teamsOf } from '../../store/users.ts';
import { actorOfRequest } from './credentials.ts';
import { hangUpOf } from './hang-up.ts';
import { browserOf } from './sessions.ts';

function inputOf(operation: Operation, request: FastifyRequest): unknown {
  const given = (operation.method === 'GET' ? request.query : request.body) ?? {};
  if (typeof given !== 'object' || Array.isArray(given)) return given;

  const fromHeaders =
    operation.access === 'webhook' ? { idempotencyKey: request.headers['idempotency-key'] } : {};

  return { ...given, ...fromHeaders, ...(request.params as object) };
}

function assertOwnTeam(request: FastifyRequest, actor: Actor | undefined): void {
  const team = request.headers['forest-rendering-id'];
  if (
    !actor ||
    team === undefined ||
    teamsOf(actor.user).some((own) => [own, encodeURIComponent(own)].includes(String(team)))
  )
    return;

  throw new CountersignError('forbidden', "The header forest-rendering-id must be the user's team.");
}

function bodyOf(operation: Operation, output: Record<string, unknown>, reply: FastifyReply): unknown {
  if (operation.numericRunId) return { ...output, runId: Number(output.runId) };
  if (!operation.bareArray) return output;
  if (output.nextCursor) reply.header('next-cursor', output.nextCursor);

  return output[operation.bareArray];
}

export function routeOperations(app: FastifyInstance, core: Core): void {
  for (const operation of OPERATIONS) {
    app.route({
      method: operation.method,
      url: operation.path,
      async handler(request, reply) {
        const actor = await actorOfRequest(core, request);
        assertOwnTeam(request, actor);

        const call = callAs(core, actor, browserOf(core, request, reply));
        const output = await call(operation, inputOf(operation, request), { signal: hangUpOf(reply) });
        reply.status(operation.status ?? 200).header('cache-control', 'no-store');

        return bodyOf(operation, output as Record<string, unknown>, reply);
      },
    });
  }
}
