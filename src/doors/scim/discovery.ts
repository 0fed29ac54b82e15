export const CORE = 'urn:ietf:params:scim:schemas:core:2.0';
export const MAX_RESULTS = 200;

export function listResponse(resources: unknown[], totalResults = resources.length, startIndex = 1): object {
  return {
    schemas: ['urn:ietf:params:scim:api:messages:2.0:ListResponse'],
    totalResults,
    startIndex,
    itemsPerPage: resources.length,
    Resources: resources,
  };
}

function attribute(name: string, rest: object = {}): object {
  return { name, type: 'string', multiValued: false, required: false, mutability: 'readWrite', ...rest };
}

const NAMING = { required: true, uniqueness: 'server' };
const LIST = { type: 'complex', multiValued: true };

/** Those that Countersign acts on. */
const ATTRIBUTES = {
  User: [
    attribute('userName', NAMING),
    attribute('active', { type: 'boolean' }),
    attribute('emails', {
      ...LIST,
      subAttributes: [attribute('value'), attribute('type'), attribute('primary', { type: 'boolean' })],
    }),
  ],
  Group: [
    attribute('displayName', NAMING),
    attribute('members', { ...LIST, subAttributes: [attribute('value')] }),
  ],
};

/** By path (RFC 7644 §4). */
export const DISCOVERY = {
  ServiceProviderConfig: {
    schemas: [`${CORE}:ServiceProviderConfig`],
    patch: { supported: true },
    filter: { supported: true, maxResults: MAX_RESULTS },
    bulk: { supported: false, maxOperations: 0, maxPayloadSize: 0 },
    changePassword: { supported: false },
    sort: { supported: false },
    etag: { supported: false },
    authenticationSchemes: [
      {
        type: 'oauthbearertoken',
        name: 'Bearer token',
        description: 'From `countersign token create --for scim`',
      },
    ],
  },
  ResourceTypes: listResponse(
    Object.keys(ATTRIBUTES).map((name) => ({
      schemas: [`${CORE}:ResourceType`],
      id: name,
      name,
      endpoint: `/${name}s`,
      schema: `${CORE}:${name}`,
    })),
  ),
  Schemas: listResponse(
    Object.entries(ATTRIBUTES).map(([name, attributes]) => ({
      schemas: [`${CORE}:Schema`],
      id: `${CORE}:${name}`,
      name,
      attributes,
    })),
  ),
};
