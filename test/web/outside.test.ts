import { describe, expect, test } from 'vitest';
import { CHARGE, startBilling } from '../steps/billing.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { listenOnLoopback } from '../support/loopback.ts';
import { startServer } from '../support/server.ts';
import { flow } from '../support/shop.ts';

describe.skipIf(!hasChromium)('tasks that involve an outside service', () => {
  const { pageOf } = useChromium();

  test('signing in to a connector mends the run that waits for it', async () => {
    const { billing, settings } = await startBilling({ oauth: true });
    const server = await startServer({ workflows: { charge: flow([CHARGE]) }, settings });
    await server.run('charge', 1);
    const colleagues = await pageOf(server, await server.person(), '/inbox');
    await see(colleagues, 'This run acts as admin@example.com');
    expect(await colleagues.getByRole('link', { name: 'Sign in to Billing' }).count()).toBe(0);

    const page = await pageOf(server, server.admin, '/inbox');

    // Stands in for the service's own consent page.
    await page.route(/redirect_uri=/, (route) => {
      const asked = new URL(route.request().url()).searchParams;
      const reply = new URLSearchParams({ code: 'the-code', state: asked.get('state') });

      return route.fulfill({ status: 302, headers: { location: `${asked.get('redirect_uri')}?${reply}` } });
    });
    await page.getByRole('link', { name: 'Sign in to Billing' }).click();
    await press(page, 'Continue to Billing');
    await see(page, '1 run went on');

    expect((await server.settled(1)).runState).toBe('finished');
    expect(billing.calls).toHaveLength(1);

    await page.goto(`${server.url}/account`);
    await press(page, 'Unlink Billing');
    await press(page, 'Unlink');
    await see(page, 'Not signed in');
    await expectAccessible(page);
    expect((await server.run('charge', 2)).summary.question.title).toBe('Sign in to billing');
  });

  test("the model's reasoning and values are shown, and what the person corrects is what is written", async () => {
    const content = JSON.stringify({
      reasoning: 'The risk is high.',
      sure: true,
      decision: { note: 'Call them' },
    });
    const model = await listenOnLoopback((_, response) => {
      response.setHeader('content-type', 'application/json');
      response.end(JSON.stringify({ choices: [{ finish_reason: 'stop', message: { content } }] }));
    });
    const server = await startServer({
      workflows: { note: flow([{ id: 'note', type: 'update-data', ai: true, fields: ['note'], due: '1h' }]) },
      settings: { ai: { provider: 'openai-compatible', model: 'sample', baseUrl: model.url } },
    });
    server.advanceClock(-7_200_000);
    await server.run('note', 1);
    const page = await pageOf(server, server.admin, '/inbox');

    await see(page, 'The risk is high.');
    await see(page, 'Overdue');
    await see(page.getByRole('table'), 'Call them');
    await page.getByRole('textbox', { name: 'Note', exact: true }).fill('Write to them');
    await see(page.getByRole('table'), 'Write to them');
    await press(page, 'Confirm');
    await see(page, 'The run finished');

    expect(server.customer(1).note).toBe('Write to them');
  });
});
