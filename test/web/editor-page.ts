import type { Page } from 'playwright-core';
import { press, see, useChromium } from '../support/browser.ts';
import { startServer } from '../support/server.ts';

export const field = (within: Pick<Page, 'getByLabel'>, label: string) =>
  within.getByLabel(label, { exact: true });
export const card = (page: Page, title: string) => page.locator('.step-card', { hasText: title });
export const openTab = (page: Page, name: string) => page.getByRole('tab', { name }).click();
export const group = (within, name: string) => within.getByRole('group', { name, exact: true });
export const isBarred = (page: Page) => page.getByRole('button', { name: 'Publish' }).isDisabled();

export async function retype(input, text: string) {
  await input.fill(text);
  await input.press('Enter');
}

export function upload(page: Page, xml: string) {
  return page
    .locator('input[type="file"]')
    .setInputFiles({ name: 'a.bpmn', mimeType: 'text/xml', buffer: Buffer.from(xml) });
}

export async function publish(page: Page, version: number) {
  await press(page, 'Publish');
  await press(page.getByRole('dialog'), 'Publish');
  await see(page, `Version ${version} is published`);
}

/** A new workflow on customers, with an end after these steps. */
export async function createDraft(server, steps, settings = {}) {
  const header = { name: 'Check', collection: 'customers', ...settings };
  const { name, collection } = header;
  const { id } = (await server.admin.post('/api/editor/workflows', { name, collection })).body;
  const path = `/api/editor/workflows/${id}`;
  const stored = async () => (await server.admin.get(path)).body;
  const store = async (all) =>
    server.admin.send('PUT', path, {
      revision: (await stored()).revision,
      definition: { ...header, steps: [...all, { id: 'end', type: 'end' }] },
    });
  const release = async () => server.admin.post(`${path}/publish`, { revision: (await stored()).revision });
  await store(steps);

  return { address: `/workflows/editor/${id}`, cases: `${path}/cases`, stored, store, release };
}

export async function saveSteps(page: Page, { stored }) {
  await page.keyboard.press('Control+s');
  await page.getByText('Not saved', { exact: true }).waitFor({ state: 'hidden' });

  return (await stored()).definition.steps;
}

/** For a suite whose tests each open a new draft, as an admin. */
export function useEditor() {
  const { pageOf } = useChromium();

  async function open(steps, { header = {}, project = {}, browser = {} } = {}) {
    const server = await startServer(project);
    const draft = await createDraft(server, steps, header);
    const page = await pageOf(server, server.admin, draft.address, browser);
    await card(page, 'end').last().waitFor({ state: 'attached' });

    return { server, page, ...draft, saved: () => saveSteps(page, draft) };
  }

  return { pageOf, open };
}
