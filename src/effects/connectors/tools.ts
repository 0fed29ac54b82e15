import type { Tool } from '@modelcontextprotocol/client';
import type { Parts } from '../../core.ts';
import type { Form } from '../../definition/form.ts';
import { CountersignError } from '../../errors.ts';
import type { CredentialKey } from '../../store/connector-credentials.ts';
import { fieldOf, partsOf, type Schema } from './argument-schema.ts';
import { connect } from './connection.ts';

export interface ConnectorTool {
  name: string;
  description?: string;
  /** Its arguments that are text, a number or a boolean. */
  form: Form;
}

export async function listTools(
  core: Parts<'settings' | 'secret' | 'store' | 'log' | 'url'>,
  key: CredentialKey,
): Promise<Tool[]> {
  const { client, close } = await connect(core, key);
  const { tools } = await client
    .listTools(undefined, { timeout: core.settings.limits.callSeconds * 1000 })
    .catch((cause: unknown) => {
      throw new CountersignError(
        'action_failed',
        `The connector "${key.connector}" did not list its tools.`,
        { cause },
      );
    })
    .finally(close);

  return tools;
}

export async function toolsOf(
  core: Parts<'settings' | 'secret' | 'store' | 'log' | 'url'>,
  key: CredentialKey,
): Promise<ConnectorTool[]> {
  const tools = await listTools(core, key);

  return tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    form: formOf(inputSchema as Schema),
  }));
}

function formOf(root: Schema): Form {
  const parts = partsOf({ ...root, anyOf: undefined, oneOf: undefined }, root);
  const required = parts.flatMap((part) => part.required ?? []);
  const fields = parts
    .flatMap(({ properties = {} }) => Object.entries(properties))
    .flatMap(([name, schema]) => {
      const field = fieldOf(schema, root);

      return field ? [[name, { ...field, required: required.includes(name) }]] : [];
    });

  return Object.fromEntries(fields);
}
