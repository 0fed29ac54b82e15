import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { flow, VISIT } from '../support/shop.ts';

describe.skipIf(!hasChromium)("a workflow's triggers", () => {
  const { pageOf } = useChromium();

  async function open({ triggers = undefined, runtime = true, level = 'process-owner' } = {}) {
    const server = await startServer({
      workflows: { visit: flow([VISIT], triggers && { triggers }) },
      runtime,
    });
    const id = await server.idOf('visit');
    const page = await pageOf(server, await server.person({ level }), `/workflows/${id}`);

    return {
      server,
      page,
      row: (name: string) => page.getByRole('region', { name, exact: true }),
      toggle: (name: string) => page.getByRole('switch', { name, exact: true }),
      flip: (name: string) => page.getByRole('region', { name, exact: true }).locator('label').click(),
      stored: async () => (await server.admin.get(`/api/workflows/${id}`)).body,
      saved: () => see(page, 'Changes are saved at once'),
    };
  }

  test('a schedule is set up in a dialog, shows when it fires, and keeps its options while it is off', async () => {
    const { server, page, flip, row, stored, saved } = await open();
    await server.person({ email: 'bot@example.com', isService: true });

    await flip('Schedule');
    await page.getByLabel('When').fill('0 25 * * *');
    await page.getByLabel('Segment').selectOption('unverified');
    await page.getByLabel('Run as').selectOption('bot@example.com');
    await press(page, 'Save and switch on');
    await see(page, 'is no cron expression');

    await page.getByLabel('When').fill('0 2 * * *');
    await page.getByLabel('Time zone').fill('+02:00');
    await press(page, 'Save and switch on');
    await see(page, 'There is no time zone "+02:00". Name a place, such as');
    await expectAccessible(page);

    await page.getByLabel('Time zone').fill('Europe/Paris');
    await press(page, 'Save and switch on');
    await see(row('Schedule'), /Next firing: .* Last firing: none yet/);

    await flip('Schedule');
    await saved();
    expect((await stored()).triggers.schedule).toBe(false);
    await flip('Schedule');
    await expect.poll(async () => (await stored()).triggers.schedule.cron).toBe('0 2 * * *');
  });

  test('are all locked below the level that manages workflows', async () => {
    const { page, flip, row, toggle } = await open({ level: 'editor' });

    for (const name of ['Manual', 'Webhook', 'MCP', 'Schedule', 'Watch']) {
      await see(row(name), 'Needs the level');
      expect(await toggle(name).isDisabled()).toBe(true);
    }
    expect(await page.getByLabel('Fallback inbox').isDisabled()).toBe(true);

    await flip('Show in the web app');
    await see(page, 'Assistants can still start this workflow');
  });

  test('that are automated are locked until a runtime has reported in', async () => {
    const { row, toggle } = await open({ runtime: false, triggers: { fallbackInbox: 'reviews' } });

    for (const name of ['Webhook', 'MCP']) {
      await see(row(name), 'Start a runtime first');
      expect(await toggle(name).isDisabled()).toBe(true);
    }
    expect(await toggle('Manual').isEnabled()).toBe(true);
  });

  test('need an inbox to be switched on, but not to be switched off', async () => {
    const { page, flip, row, toggle, stored, saved } = await open({ triggers: { manual: true } });
    await see(row('MCP'), 'Choose a fallback inbox first');

    await page.getByLabel('Fallback inbox').selectOption('reviews');
    await flip('MCP');
    await page.getByLabel('Fallback inbox').selectOption('');
    await saved();
    expect((await stored()).triggers).toMatchObject({ mcp: true, fallbackInbox: null });
    expect([await toggle('MCP').isEnabled(), await toggle('Webhook').isEnabled()]).toEqual([true, false]);

    await flip('MCP');
    await see(row('MCP'), 'Choose a fallback inbox first');
    await saved();
    expect([await toggle('MCP').isEnabled(), (await stored()).triggers.mcp]).toEqual([false, false]);
  });

  test('end up as the screen shows them, after quick toggling over a slow line that loses a request', async () => {
    const { page, flip, toggle, stored, saved } = await open();
    let release: () => void;
    const slowLine = new Promise<void>((resolve) => {
      release = resolve;
    });
    await page.route(/\/triggers$/, async (route) => {
      await slowLine;
      await ('manual' in route.request().postDataJSON() ? route.abort() : route.continue());
    });

    for (const name of ['MCP', 'Webhook', 'Manual', 'MCP', 'Webhook', 'MCP']) await flip(name);
    release();
    await saved();

    expect((await stored()).triggers).toMatchObject({ manual: true, webhook: true, mcp: false });
    expect(await Promise.all(['Manual', 'Webhook', 'MCP'].map((name) => toggle(name).isChecked()))).toEqual([
      true,
      true,
      false,
    ]);
  });

  test('get a new webhook URL only after a confirmation, and the old one dies', async () => {
    const { server, page, stored } = await open();
    const { webhookUrl: old } = await stored();
    await see(page, old);

    await press(page, 'Generate new URL');
    await press(page, 'Cancel');
    expect((await stored()).webhookUrl).toBe(old);

    await press(page, 'Generate new URL');
    await press(page, 'Replace the URL');
    await page.getByText(old).waitFor({ state: 'detached' });
    const shown = await page.getByRole('figure', { name: 'webhook URL' }).textContent();

    expect((await server.admin.post(old, { record_id: 1 })).status).toBe(400);
    expect((await server.admin.post(shown, { record_id: 1 })).status).toBe(202);
  });
});
