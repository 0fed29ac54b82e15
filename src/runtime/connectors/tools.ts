import type { Parts } from '../../core/core.ts';
import type { Form, FormField } from '../../definition/form.ts';
import { CountersignError } from '../../errors.ts';
import type { CredentialKey } from '../../store/connector-credentials.ts';
import { connect } from './connection.ts';

interface Property {
  type?: unknown;
  enum?: FormField['enum'];
  description?: string;
}

const FORM_TYPES = new Map<unknown, FormField['type']>([
  ['string', 'string'],
  ['number', 'number'],
  ['integer', 'number'],
  ['boolean', 'boolean'],
]);

export interface ConnectorTool {
  name: string;
  description?: string;
  /** Its arguments that are text, a number or a boolean. */
  form: Form;
}

export async function toolsOf(
  core: Parts<'settings' | 'secret' | 'store' | 'log' | 'url'>,
  key: CredentialKey,
): Promise<ConnectorTool[]> {
  const client = await connect(core, key);
  const { tools } = await client
    .listTools(undefined, { timeout: core.settings.limits.callSeconds * 1000 })
    .catch((cause: unknown) => {
      throw new CountersignError(
        'action_failed',
        `The connector "${key.connector}" did not list its tools.`,
        { cause },
      );
    })
    .finally(() => client.close());

  return tools.map(({ name, description, inputSchema: { properties = {}, required = [] } }) => {
    const fields = Object.entries(properties as Record<string, Property>).flatMap(([field, property]) => {
      const type = FORM_TYPES.get(property.type);

      return type
        ? [
            [
              field,
              {
                type,
                required: required.includes(field),
                enum: property.enum,
                description: property.description,
              },
            ],
          ]
        : [];
    });

    return { name, description, form: Object.fromEntries(fields) };
  });
}
