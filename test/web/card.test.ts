import { build } from 'vite';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { hasChromium, see, useChromium } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { flow, VISIT } from '../support/shop.ts';

const capabilities = {
  extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } },
};
const MARKUP = '<img src=x onerror=alert(1)>';
const set = { note: MARKUP, risk: 1 };
const seeing = { collections: { customers: { can: ['read', 'update'], reveal: ['risk'] } } };
const options = {
  workflows: { approved: flow([{ ...VISIT, set, approval: { inbox: 'reviews' } }]) },
  settings: {
    roles: { admin: seeing, support: seeing },
    collections: { customers: { maskedFields: { risk: {} } } },
  },
};

test('a client that lacks MCP Apps is told of no card', async () => {
  const { client } = await (await startServer()).admin.assistant();

  expect((await client.listTools()).tools.filter(({ _meta }) => _meta)).toEqual([]);
  expect((await client.listResources()).resources).toEqual([]);
});

describe.skipIf(!hasChromium)('a card', () => {
  const { newPage } = useChromium();
  let host: string;

  beforeAll(async () => {
    const lib = { entry: 'test/web/card-host.mjs', formats: ['iife'], name: 'host' };
    const [{ output }] = await build({ configFile: false, logLevel: 'error', build: { write: false, lib } });
    host = output[0].code;
  });

  async function cardOf(person, name, input) {
    const { client, raw } = await person.assistant({ clientOptions: { capabilities } });
    const uri = (await client.listTools()).tools.find((tool) => tool.name === name)._meta.ui.resourceUri;
    const [{ text, mimeType }] = (await client.readResource({ uri })).contents;
    const page = await newPage({ viewport: { width: 420, height: 460 } });
    const [called, opened] = [new Set(), []];

    expect(mimeType).toBe('text/html;profile=mcp-app');
    await page.exposeFunction('callTool', (call) => called.add(call.name) && client.callTool(call));
    await page.exposeFunction('openLink', (url) => opened.push(url));
    await page.addScriptTag({ content: host });
    await page.evaluate(([html, result]) => window.showCard(html, result), [text, await raw(name, input)]);

    return { card: page.frameLocator('iframe'), page, called, opened };
  }

  test("follows a run to its end, under the assistant's masks, and can only open its task", async () => {
    const server = await startServer(options);
    const input = { workflowId: await server.idOf('approved'), recordId: 1 };
    const { card, page, called, opened } = await cardOf(await server.person(), 'triggerWorkflow', input);

    await see(card, 'Can decide: admin@example.com');
    if (process.env.SHOT) await page.screenshot({ path: process.env.SHOT });
    expect(await card.getByRole('cell').allTextContents()).toEqual([
      'customers 1',
      'note',
      '(empty)',
      MARKUP,
      '',
      'risk',
      '••••',
      '••••',
    ]);
    expect(await card.getByRole('button').count()).toBe(0);
    await card.getByRole('link').click();
    await vi.waitFor(() => expect(opened).toEqual([`${server.url}/runs/1`]));

    await server.answer(await server.settled(1), { confirm: true });
    await see(card, /^Finished$/);
    await see(card, /^Written$/);
    expect([...called]).toEqual(['getWorkflowRun']);
  });

  test('says that a rejected proposal was not written', async () => {
    const server = await startServer(options);
    const proposal = {
      writes: [{ update: 'customers', id: 1, set: { note: 'New' } }],
      reason: 'Sample reason',
    };
    const { card, called } = await cardOf(server.admin, 'proposeChange', proposal);

    await see(card, 'To be written, once approved');
    await server.admin.post('/api/approvals/1/decision', { decision: 'reject', comment: 'Not now' });
    await see(card, 'Not written');
    await see(card, 'Not now');
    expect([...called]).toEqual(['getApproval']);
  });
});
