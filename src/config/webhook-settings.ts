import { z } from 'zod';
import type { Path } from '../definition/cel/template.ts';
import { checkOneOf, refuseKeys } from '../definition/checks/keys.ts';
import type { Finding } from '../definition/document/problem.ts';
import { checkMessageExpression } from '../definition/message.ts';

const STANDARD_SECRET = /^(whsec_)?[A-Za-z\d+/]{2,}={0,2}$/;

const text = z.string().trim().min(1);

const hmac = z.strictObject({
  header: text.toLowerCase(),
  algorithm: z.enum(['sha1', 'sha256', 'sha384', 'sha512']).default('sha256'),
  encoding: z.enum(['hex', 'base64', 'base64url']).default('hex'),
  prefix: z.string().default(''),
});

const route = z.strictObject({
  when: text.optional(),
  event: z.string().trim().min(1).max(200).optional(),
  key: text.optional(),
  workflow: text.optional(),
  record: text.optional(),
  inputs: z.record(z.string(), text).optional(),
});

export type Route = z.output<typeof route>;
export type Hmac = z.output<typeof hmac>;

function checkRoute(given: Route, path: Path): Finding[] {
  return [
    ...checkOneOf(given, ['event', 'workflow'], 'event: refund-result', path),
    ...(given.workflow === undefined
      ? refuseKeys(given, ['record', 'inputs'], 'the route starts no workflow', path)
      : refuseKeys(given, ['key'], 'the route sends no event', path)),
    ...(['when', 'key', 'record'] as const).flatMap((key) =>
      checkMessageExpression(given[key], [...path, key]),
    ),
    ...Object.entries(given.inputs ?? {}).flatMap(([name, expression]) =>
      checkMessageExpression(expression, [...path, 'inputs', name]),
    ),
  ];
}

export const webhookSchema = z
  .strictObject({
    verify: z.union([z.enum(['stripe', 'github', 'standard']), hmac]),
    secret: text,
    runAs: text,
    id: text.optional(),
    routes: z.array(route).min(1),
  })
  .refine(({ verify, secret }) => verify !== 'standard' || STANDARD_SECRET.test(secret), {
    path: ['secret'],
    message: 'It must be as the provider shows it: whsec_, and then Base64',
  })
  .superRefine(({ id, routes }, context) => {
    const findings = [
      ...checkMessageExpression(id, ['id']),
      ...routes.flatMap((each, index) => checkRoute(each, ['routes', index])),
    ];

    for (const { path, message, suggestion = '' } of findings)
      context.addIssue({
        code: 'custom',
        path,
        message: `${message} ${suggestion}`.trim().replace(/\.$/, ''),
      });
  });

export type Webhook = z.output<typeof webhookSchema>;
