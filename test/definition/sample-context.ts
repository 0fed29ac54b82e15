import type { Catalog, Collection, Field } from '../../src/definition/catalog.ts';
import type { CheckContext } from '../../src/definition/check.ts';

export function field(name: string, overrides: Partial<Field> = {}): Field {
  return {
    name,
    type: 'String',
    operators: ['Equal', 'GreaterThan'],
    isPrimaryKey: name === 'id',
    isReadOnly: name === 'id',
    isRequired: false,
    isSortable: true,
    ...overrides,
  };
}

const collections: Collection[] = [
  {
    name: 'customers',
    fields: [
      ...['id', 'name', 'email', 'country', 'risk_score', 'visits', 'password_hash'].map((name) =>
        field(name),
      ),
      field('merges', { type: 'Number' }),
      field('kyc_status', { type: 'Enum', enumValues: ['pending', 'verified', 'rejected'] }),
    ],
    relations: [{ name: 'orders', type: 'one-to-many', targetCollection: 'orders' }],
  },
  {
    name: 'orders',
    fields: [field('id'), field('total', { type: 'Number' }), field('status')],
    relations: [{ name: 'customer', type: 'many-to-one', targetCollection: 'customers' }],
  },
];

export function catalogOf(list: Collection[]): Catalog {
  return { collections: new Map(list.map((each) => [each.name, each])), leftOut: [] };
}

export const sampleCatalog: Catalog = catalogOf(collections);

export const sampleContext: CheckContext = {
  collections,
  segments: { customers: ['unverified'] },
  teams: ['operations'],
  inboxes: ['reviews'],
  roles: ['support', 'manager'],
  calendars: ['office'],
  connectors: ['billing'],
  httpConnectors: ['crm'],
  hasEmail: true,
  actions: [{ name: 'send-welcome', collection: 'customers' }],
  workflows: [
    { name: 'Refund order', collection: 'orders', inputs: { reason: { type: 'string', required: false } } },
    { name: 'Refresh risk tier', collection: 'customers' },
  ],
};
