import { z } from 'zod';
import { checkConnector } from '../checks/connector.ts';
import { refuseKeys } from '../checks/keys.ts';
import type { Finding } from '../document/problem.ts';
import { valueSchema, valuesSchema } from '../value.ts';
import { name, stepSchemaOf } from './common-keys.ts';
import { effect } from './effect-keys.ts';
import type { StepKind } from './kind.ts';

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'] as const;

const schema = stepSchemaOf('http', {
  connector: name,
  method: z.enum(METHODS).default('GET'),
  path: z.string().min(1),
  query: valuesSchema.optional(),
  body: valueSchema.optional(),
  idempotent: z.boolean().optional(),
  ...effect.shape,
});

export function isIdempotent({ method, idempotent }: z.output<typeof schema>): boolean {
  return idempotent ?? method === 'GET';
}

const OWN_ADDRESS = /^([a-z][a-z\d+.-]*:)?\/\//i;
const STEP_UP = /(^|\/)\.\.(\/|$)/;

const LEAVES_THE_URL: Finding = {
  path: ['path'],
  message: '"path" must stay below the connector\'s URL.',
  suggestion: 'Write only what follows that URL, such as /accounts/1.',
};

export const http: StepKind<typeof schema> = {
  schema,
  name: 'HTTP call',
  icon: 'globe',
  blank: { id: 'request', title: 'Call a service', connector: '', method: 'GET', path: '/' },
  keys: {
    connector: {
      holds: 'plain',
      isPublic: true,
      label: 'Connector',
      input: { widget: 'choice', options: (_, { context }) => context.httpConnectors },
    },
    method: {
      holds: 'plain',
      isPublic: true,
      label: 'Method',
      input: { widget: 'choice', options: () => [...METHODS] },
    },
    path: {
      holds: 'template',
      isPublic: false,
      label: 'Path',
      input: { widget: 'text', example: '/accounts/${{ record.id }}', isRequired: true },
    },
    query: {
      holds: 'template',
      isPublic: false,
      label: 'Query parameters',
      input: { widget: 'values', slots: () => undefined },
    },
    body: { holds: 'template', isPublic: false, label: 'Body', input: { widget: 'value' } },
    idempotent: {
      holds: 'plain',
      isPublic: true,
      label: 'Calling it twice does no harm',
      input: { widget: 'flag' },
    },
    ...effect.keys,
  },
  mode: { default: ({ method }) => (method === 'GET' ? 'auto' : 'confirm') },
  wireType: 'task',
  shape: 'task',
  usesRecord: false,
  effect: (step) => (isIdempotent(step) ? 'idempotent-call' : 'call'),
  mayWait: () => false,
  leavesOpen: () => false,
  needs: ({ connector }) => ({ httpConnector: connector }),
  results: () => [{ name: 'status', type: 'Number' }, { name: 'body' }],
  check: (step, { context }) => [
    ...checkConnector(step.connector, 'http', context),
    ...(OWN_ADDRESS.test(step.path) || STEP_UP.test(step.path) ? [LEAVES_THE_URL] : []),
    ...(step.method === 'GET' ? refuseKeys(step, ['body'], 'the method is GET') : []),
  ],
};
