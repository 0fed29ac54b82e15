import type { FastifyInstance, FastifyRequest } from 'fastify';
import { may } from '../../access/levels.ts';
import { requireOidc } from '../../access/single-sign-on.ts';
import { type Author, authorOf } from '../../audit/log.ts';
import { CountersignError, hasCode } from '../../errors.ts';
import { DISCOVERY } from '../scim/discovery.ts';
import { Endpoint } from '../scim/endpoint.ts';
import { ScimRefusal } from '../scim/paths.ts';
import { GROUPS, type ResourceType, type Stored, USERS } from '../scim/resources.ts';
import { readBodiesAsJson } from './bodies.ts';
import { actorOfToken, type Doorkeeper } from './credentials.ts';
import { translate } from './errors.ts';

const CONTENT_TYPE = 'application/scim+json';

type ById = { Params: { id: string } };

async function provisionerOf(core: Doorkeeper, request: FastifyRequest): Promise<Author> {
  const actor = await actorOfToken(core, request);
  if (actor.credential !== 'scim' || !may(actor.user, 'administer'))
    throw new CountersignError('forbidden', "This needs an admin's token that was made --for scim.");
  requireOidc(core);

  return authorOf(actor);
}

function scimTypeOf(error: CountersignError): string | undefined {
  if (error instanceof ScimRefusal) return error.scimType;
  if (hasCode(error, 'conflict')) return 'uniqueness';

  return hasCode(error, 'invalid_input') ? 'invalidValue' : undefined;
}

function routeResources<Row extends Stored>(
  scope: FastifyInstance,
  core: Doorkeeper,
  type: ResourceType<Row>,
): void {
  const endpoint = new Endpoint(core, type);
  const [all, one] = [`/${type.name}s`, `/${type.name}s/:id`];
  const by = (request: FastifyRequest) => request.getDecorator<Author>('provisioner');

  scope.get(all, (request) => endpoint.list(request.query));
  scope.get<ById>(one, (request) => endpoint.get(request.params.id, request.query));
  scope.put<ById>(one, (request) => endpoint.put(by(request), request.params.id, request.body));

  scope.post(all, async (request, reply) => {
    const created = await endpoint.put(by(request), undefined, request.body);

    return reply.status(201).header('location', endpoint.locationOf(created.id)).send(created);
  });

  scope.patch<ById>(one, async (request, reply) => {
    const changed = await endpoint.patch(by(request), request.params.id, request.body);

    // Entra asks not to be sent a group's members back.
    return type.name === 'Group' ? reply.status(204).send() : changed;
  });

  scope.delete<ById>(one, async (request, reply) => {
    await endpoint.delete(by(request), request.params.id);

    return reply.status(204).send();
  });
}

/** Needs a scope of its own, with the prefix `/scim/v2`. */
export function routeScim(scope: FastifyInstance, core: Doorkeeper): void {
  readBodiesAsJson(scope);
  scope.decorateRequest('provisioner', null);

  scope.addHook('onRequest', async (request, reply) => {
    reply.type(CONTENT_TYPE).header('cache-control', 'no-store');
    request.setDecorator('provisioner', await provisionerOf(core, request));
  });

  scope.setErrorHandler((thrown, _request, reply) => {
    const error = translate(thrown);
    const { status, message: detail } = error;
    if (status >= 500) core.log.error({ err: thrown }, detail);
    if (status === 401) reply.header('www-authenticate', 'Bearer');

    const schemas = ['urn:ietf:params:scim:api:messages:2.0:Error'];

    return reply
      .status(status)
      .type(CONTENT_TYPE)
      .send({ schemas, status: String(status), scimType: scimTypeOf(error), detail });
  });

  routeResources(scope, core, USERS);
  routeResources(scope, core, GROUPS);
  for (const [name, document] of Object.entries(DISCOVERY)) scope.get(`/${name}`, async () => document);

  scope.all('/*', async () => {
    throw new CountersignError('unknown_route', 'There is no such SCIM route.');
  });
}
