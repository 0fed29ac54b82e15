import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { startService } from '../support/service.ts';
import { VISIT } from '../support/shop.ts';

const STEPS = [
  {
    id: 'decide',
    type: 'condition',
    mode: 'manual',
    options: [
      { answer: 'Go', next: 'call' },
      { answer: 'Stop', next: 'end' },
    ],
  },
  {
    id: 'call',
    type: 'http',
    mode: 'auto',
    connector: 'crm',
    method: 'POST',
    path: '/customers/${{ record.id }}',
  },
  { id: 'pause', type: 'wait', for: '14d' },
  { id: 'verdict', type: 'wait', event: 'checked', key: '${{ record.id }}' },
  { ...VISIT, set: { note: '${{ steps.verdict.data.word }}' } },
  { id: 'end', type: 'end' },
];

describe.skipIf(!hasChromium)('"Try it"', () => {
  const { pageOf } = useChromium();

  test('walks a whole workflow, and Publish runs the case that was saved from it', async () => {
    const service = await startService();
    const server = await startServer({
      settings: { connectors: { crm: { type: 'http', url: service.url } } },
    });
    const header = { name: 'Check', collection: 'customers' };
    const { id } = (await server.admin.post('/api/editor/workflows', header)).body;
    const path = `/api/editor/workflows/${id}`;
    const store = async (steps) =>
      (
        await server.admin.send('PUT', path, {
          revision: (await server.admin.get(path)).body.revision,
          definition: { ...header, steps },
        })
      ).body.revision;
    await store(STEPS);
    const page = await pageOf(server, server.admin, `/workflows/editor/${id}`);

    await page.getByRole('tab', { name: 'Try it' }).click();
    await page.getByLabel('Record', { exact: true }).selectOption('1');
    await press(page, 'Stop');
    await see(page, 'The run finishes.');
    await press(page, 'Take back');
    await press(page, 'Go');
    await see(page, '/customers/1');
    await expectAccessible(page);
    await press(page, 'It succeeds');
    await press(page, 'Skip 14 days');
    await page.getByLabel('The event').fill('{ "data": { "word": "all clear" } }');
    await press(page, 'It arrives');
    await see(page.getByRole('table', { name: 'Before and after' }), 'all clear');

    await press(page, 'Save as a test case');
    await page.getByLabel('Name of the case').fill('The long way');
    await press(page, 'Save case');
    await see(page, 'Cases that Publish runs');

    const publish = async (steps) => server.admin.post(`${path}/publish`, { revision: await store(steps) });
    expect((await publish(STEPS.with(2, { ...STEPS[2], for: '15d' }))).text).toMatch(
      /The long way.*pause.*still paused/,
    );
    expect((await publish(STEPS)).status).toBe(200);
    expect([server.customer(1).note, service.requests]).toEqual([null, []]);

    await store(STEPS.with(4, { ...STEPS[4], set: { note: 'other' } }));
    await page.reload();
    await page.getByRole('tab', { name: 'Try it' }).click();
    await press(page, 'Open The long way');
    await see(page, /It writes something else.*all clear.*other/s);
    await expectAccessible(page);
    if (process.env.SHOT) await page.screenshot({ path: process.env.SHOT });
    await press(page, 'Record again');
    await see(page, 'This draft passes the case.');
    await press(page, 'Done');

    await press(page, 'Delete The long way');
    await press(page, 'Delete case');
    await page.getByText('Cases that Publish runs').waitFor({ state: 'detached' });
  });
});
