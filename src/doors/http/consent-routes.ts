import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { CountersignError } from '../../errors.ts';
import { TOKEN_SCOPES } from '../../vocabulary.ts';
import type { Consents, Visit } from '../oauth/consent.ts';
import { readBodiesAsJson } from './bodies.ts';
import { actorOfSession, type Doorkeeper } from './credentials.ts';

/** Beneath the consent page's own path, which is where the browser sends the request's cookie. */
const PATH = '/consent/:uid/request';

const decision = z.strictObject({ scopes: z.array(z.enum(TOKEN_SCOPES)), email: z.string().optional() });

/** Only a session counts: no token may connect an assistant. */
async function visitOf(core: Doorkeeper, request: FastifyRequest, reply: FastifyReply): Promise<Visit> {
  const actor = await actorOfSession(core, request);
  if (!actor) throw new CountersignError('unauthenticated', 'Sign in first.');

  const { uid } = request.params as { uid: string };
  reply.header('cache-control', 'no-store');

  return { actor, uid, request: request.raw, response: reply.raw };
}

export function routeConsent(
  scope: FastifyInstance,
  core: Doorkeeper,
  consents: () => Promise<Consents>,
): void {
  readBodiesAsJson(scope);

  scope.get(PATH, async (request, reply) => {
    const visit = await visitOf(core, request, reply);

    return (await consents()).describe(visit);
  });

  scope.post(PATH, async (request, reply) => {
    const visit = await visitOf(core, request, reply);
    const { data } = decision.safeParse(request.body);
    if (!data)
      throw new CountersignError(
        'invalid_input',
        `scopes must be a list out of ${TOKEN_SCOPES.join(', ')}, and email a text.`,
      );

    return { next: await (await consents()).decide(visit, data) };
  });
}
