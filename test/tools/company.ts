import { randomUUID } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { type ProjectOptions, startServer } from '../support/server.ts';
import { SHOP_SETTINGS } from '../support/shop.ts';

export const EVERY_PERMISSION = ['read', 'create', 'update', 'delete'];

const IN_WORKFLOWS = { '*': { can: ['read', 'update-in-workflow'] } };

export const ROLES = {
  ...SHOP_SETTINGS.roles,
  clerk: { collections: IN_WORKFLOWS, actions: { '*': { can: ['trigger'] } } },
  trainee: { collections: IN_WORKFLOWS, actions: { '*': { can: ['trigger-in-workflow'] } } },
  junior: {
    collections: IN_WORKFLOWS,
    actions: { '*': { can: ['trigger', 'approve'], requireApproval: true } },
  },
  senior: {
    collections: IN_WORKFLOWS,
    actions: { '*': { can: ['trigger', 'approve', 'self-approve'], requireApproval: true } },
  },
  careful: {
    collections: IN_WORKFLOWS,
    actions: {
      '*': { can: ['trigger'], requireApproval: { field: 'risk', operator: 'GreaterThan', value: 70 } },
    },
  },
};

export const VISIT_ACTION = {
  name: 'visit',
  collection: 'customers',
  form: { note: { type: 'string' } },
  async run({ records: [customer], values, data }) {
    await data.update('customers', customer.id, { visits: customer.visits + 1, note: values.note });

    return `Visited ${customer.name}.`;
  },
};

export const ATTACH_ACTION = {
  name: 'attach',
  collection: 'customers',
  form: { file: { type: 'file', required: true } },
  run: ({ values: { file } }) => `${file.name} (${file.mimeType}): ${file.buffer}`,
};

/** The shop, with an actions.mjs that hands over the test's own functions: the server runs in this process. */
export function startWithActions(actions: object[], options: ProjectOptions = {}, start = startServer) {
  const key = randomUUID();
  globalThis[key] = actions;
  onTestFinished(() => {
    delete globalThis[key];
  });

  return start({
    ...options,
    settings: { roles: ROLES, ...options.settings },
    files: { 'actions.mjs': `export default globalThis['${key}'];` },
  });
}

export function on(actionName: string, recordIds: unknown[] | null = [1], values?: object) {
  return { collectionName: 'customers', actionName, recordIds, values };
}

export async function upload(assistant, content: string): Promise<string> {
  const ticket = await assistant.call('requestActionFileUpload', {
    filename: 'a.txt',
    mimeType: 'text/plain',
  });
  await fetch(ticket.uploadUrl, { method: ticket.method, headers: ticket.headers, body: content });

  return ticket.fileHandle;
}
