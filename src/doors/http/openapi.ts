import { z } from 'zod';
import { withInputChecked } from '../../operations/checked-inputs.ts';
import type { Operation } from '../../operations/operation.ts';
import { inputJsonSchema } from '../../operations/read-input.ts';
import { OPERATIONS } from '../../operations/registry.ts';
import { VERSION } from '../../package.ts';

const json = (schema: unknown) => ({ 'application/json': { schema } });

const errorBody = z.object({
  errors: z.array(
    z.object({ status: z.number(), code: z.string(), detail: z.string(), retryable: z.boolean() }),
  ),
});
const webhookErrorBody = z.object({ error: z.string(), code: z.string() });

function responseSchemaOf({ output, bareArray, numericRunId }: Operation): unknown {
  const schema = z.toJSONSchema(output, { unrepresentable: 'any' });
  if (bareArray) return schema.properties?.[bareArray];

  return numericRunId
    ? { ...schema, properties: { ...schema.properties, runId: { type: 'integer' } } }
    : schema;
}

function describe(operation: Operation): object {
  const { properties = {}, required = [] } = inputJsonSchema(withInputChecked(operation));
  const isWebhook = operation.access === 'webhook';
  const placeOf = (name: string): string => {
    if (operation.path.split('/').includes(`:${name}`)) return 'path';
    if (isWebhook && name === 'idempotencyKey') return 'header';

    return operation.method === 'GET' ? 'query' : 'body';
  };
  const inBody = Object.entries(properties).filter(([name]) => placeOf(name) === 'body');
  const body = {
    type: 'object',
    properties: Object.fromEntries(inBody),
    required: required.filter((name) => placeOf(name) === 'body'),
  };

  return {
    operationId: operation.name,
    summary: operation.summary,
    security: operation.access === 'anyone' ? [] : [{ bearer: [] }],
    parameters: Object.entries(properties)
      .filter(([name]) => placeOf(name) !== 'body')
      .map(([name, schema]) => ({
        name: placeOf(name) === 'header' ? 'Idempotency-Key' : name,
        in: placeOf(name),
        required: required.includes(name),
        schema,
      })),
    requestBody: inBody.length > 0 ? { content: json(body) } : undefined,
    responses: {
      [operation.status ?? 200]: { description: 'Success', content: json(responseSchemaOf(operation)) },
      default: {
        description: 'A refusal or a failure',
        content: json(z.toJSONSchema(isWebhook ? webhookErrorBody : errorBody)),
      },
    },
  };
}

export function openApiDocument(url: string): object {
  const paths: Record<string, object> = {};

  for (const operation of OPERATIONS) {
    const path = operation.path.replace(/:(\w+)/g, '{$1}');
    paths[path] = { ...paths[path], [operation.method.toLowerCase()]: describe(operation) };
  }

  return {
    openapi: '3.1.0',
    info: { title: 'Countersign', version: VERSION },
    servers: [{ url }],
    components: { securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } } },
    paths,
  };
}
