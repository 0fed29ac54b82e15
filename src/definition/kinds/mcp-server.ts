import { z } from 'zod';
import { checkConnector } from '../checks/connector.ts';
import { valuesSchema } from '../value.ts';
import { name, stepSchemaOf } from './common-keys.ts';
import { effect } from './effect-keys.ts';
import type { StepKind } from './kind.ts';

const schema = stepSchemaOf('mcp-server', {
  connector: name,
  tool: name,
  arguments: valuesSchema.optional(),
  idempotent: z.boolean().optional(),
  ...effect.shape,
});

export const mcpServer: StepKind<typeof schema> = {
  schema,
  name: 'Connector',
  icon: 'plug',
  brief: "Calls a connector's tool. steps.ID has text and result.",
  blank: { id: 'call', title: 'Call a tool', connector: '', tool: '' },
  keys: {
    connector: {
      holds: 'plain',
      isPublic: true,
      label: 'Connector',
      input: { widget: 'choice', options: (_, { context }) => context.connectors },
    },
    tool: {
      holds: 'plain',
      isPublic: true,
      label: 'Tool',
      input: { widget: 'tool', connector: (step) => step.connector },
    },
    arguments: {
      holds: 'template',
      isPublic: false,
      label: 'Arguments',
      input: { widget: 'tool-arguments', connector: (step) => step.connector, tool: (step) => step.tool },
    },
    idempotent: {
      holds: 'plain',
      isPublic: true,
      label: 'Calling it twice does no harm',
      input: { widget: 'flag' },
    },
    ...effect.keys,
  },
  mode: { default: 'confirm' },
  wireType: 'task',
  shape: 'task',
  usesRecord: false,
  effect: ({ idempotent }) => (idempotent ? 'idempotent-call' : 'call'),
  // The connector may want the user to sign in.
  mayWait: () => true,
  leavesOpen: () => true,
  needs: ({ connector }) => ({ connector }),
  results: () => [{ name: 'text' }, { name: 'result' }, { name: 'attachments' }],
  check: ({ connector }, { context }) => checkConnector(connector, 'mcp', context),
};
