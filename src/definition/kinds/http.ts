import { z } from 'zod';
import { isOneExpression } from '../cel/template.ts';
import { checkConnector } from '../checks/connector.ts';
import { refuseKeys } from '../checks/keys.ts';
import type { Finding } from '../document/problem.ts';
import { checkMessageExpression } from '../message.ts';
import { isValues, valueSchema, valuesSchema } from '../value.ts';
import { name, stepSchemaOf } from './common-keys.ts';
import { effect } from './effect-keys.ts';
import type { StepKind } from './kind.ts';

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'] as const;
const ENCODINGS = ['json', 'form', 'multipart'] as const;

export const DEFAULT_PAGES = 10;
export const MAX_PAGES = 1000;
/** As `next`, this follows the `Link` header. */
export const BY_LINK = 'link';

const pages = z.strictObject({
  items: z.string(),
  next: z.string(),
  max: z.int().min(1).max(MAX_PAGES).optional(),
});

const schema = stepSchemaOf('http', {
  connector: name,
  method: z.enum(METHODS).default('GET'),
  path: z.string().min(1).optional(),
  query: valuesSchema.optional(),
  headers: valuesSchema.optional(),
  body: valueSchema.optional(),
  encoding: z.enum(ENCODINGS).optional(),
  numbers: z.array(z.string().min(1)).optional(),
  pages: pages.optional(),
  idempotent: z.boolean().optional(),
  ...effect.shape,
});

type Http = z.output<typeof schema>;

export type Pages = z.output<typeof pages>;
/** How a request's body is written, and how its reply is read. */
export type HttpFormat = Pick<Http, 'encoding' | 'numbers' | 'pages'>;

/** A draft in the editor has not been given its defaults. */
function isGet({ method = 'GET' }: Http): boolean {
  return method === 'GET';
}

export function isIdempotent(step: Http): boolean {
  return step.idempotent ?? isGet(step);
}

const OWN_ADDRESS = /^([a-z][a-z\d+.-]*:)?\/\//i;
const STEP_UP = /(^|\/)\.\.(\/|$)/;

const LEAVES_THE_URL: Finding = {
  path: ['path'],
  message: '"path" must stay below the connector\'s URL.',
  suggestion: 'Write only what follows that URL, such as /accounts/1.',
};

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const SET_BY_THE_CLIENT = /^(host|content-length|transfer-encoding|connection|keep-alive|upgrade|expect)$/i;

function checkHeaders({ headers = {}, encoding }: Http): Finding[] {
  return Object.keys(headers).flatMap((header) => {
    const path = ['headers', header];
    if (!HEADER_NAME.test(header))
      return {
        path,
        message: `"${header}" is no header's name.`,
        suggestion: 'Write one such as X-Request-Id.',
      };

    const isTaken =
      SET_BY_THE_CLIENT.test(header) || (encoding === 'multipart' && header.toLowerCase() === 'content-type');

    return isTaken ? { path, message: `Countersign sets "${header}" itself.`, suggestion: 'Remove it.' } : [];
  });
}

function checkBody(step: Http): Finding[] {
  const { body, encoding = 'json' } = step;
  if (isGet(step)) return refuseKeys(step, ['body', 'encoding', 'numbers'], 'the method is GET');
  if (body === undefined) return refuseKeys(step, ['numbers'], 'there is no body');
  if (encoding === 'json') return [];

  const mayHaveFields = isValues(body) || (typeof body === 'string' && isOneExpression(body));

  return [
    ...refuseKeys(step, ['numbers'], 'only JSON tells a number from text'),
    ...(mayHaveFields
      ? []
      : [{ path: ['body'], message: 'A form needs named fields.', suggestion: 'Write { amount: 100 }.' }]),
  ];
}

function checkPages(step: Http): Finding[] {
  if (!isGet(step)) return refuseKeys(step, ['pages'], 'only a GET has pages');

  const { items, next } = step.pages ?? {};

  return [
    ...checkMessageExpression(items, ['pages', 'items']),
    ...(next === BY_LINK ? [] : checkMessageExpression(next, ['pages', 'next'])),
  ];
}

export const http: StepKind<typeof schema> = {
  schema,
  name: 'HTTP call',
  icon: 'globe',
  brief: 'Calls an HTTP connector; a GET is auto. steps.ID has status, headers and body.',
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
      input: { widget: 'text', example: '/accounts/${{ record.id }}' },
    },
    query: {
      holds: 'template',
      isPublic: false,
      label: 'Query parameters',
      input: { widget: 'values', slots: () => undefined },
    },
    headers: {
      holds: 'template',
      isPublic: false,
      label: 'Headers',
      input: { widget: 'values', slots: () => undefined },
    },
    body: { holds: 'template', isPublic: false, label: 'Body', input: { widget: 'value' } },
    encoding: {
      holds: 'plain',
      isPublic: true,
      label: 'Send the body as',
      input: { widget: 'choice', options: () => [...ENCODINGS], none: 'The default, JSON' },
    },
    numbers: {
      holds: 'plain',
      isPublic: false,
      label: 'Send as numbers, however long',
      input: { widget: 'names', example: 'account.id' },
    },
    pages: { holds: 'plain', isPublic: false, label: 'Read every page', input: { widget: 'pages' } },
    idempotent: {
      holds: 'plain',
      isPublic: true,
      label: 'Calling it twice does no harm',
      input: { widget: 'flag' },
    },
    ...effect.keys,
  },
  mode: { default: (step) => (isGet(step) ? 'auto' : 'confirm') },
  wireType: 'task',
  shape: 'task',
  usesRecord: false,
  effect: (step) => (isIdempotent(step) ? 'idempotent-call' : 'call'),
  mayWait: () => false,
  leavesOpen: () => false,
  needs: ({ connector }) => ({ httpConnector: connector }),
  results: (step) => [
    { name: 'status', type: 'Number' },
    { name: 'headers' },
    { name: 'body' },
    ...(step.pages ? [{ name: 'items' }] : []),
  ],
  check: (step, { context }) => [
    ...checkConnector(step.connector, 'http', context),
    ...([OWN_ADDRESS, STEP_UP].some((way) => way.test(step.path ?? '')) ? [LEAVES_THE_URL] : []),
    ...checkHeaders(step),
    ...checkBody(step),
    ...checkPages(step),
  ],
};
