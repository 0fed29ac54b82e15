import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { lastEntry, pathOf, startServer } from '../support/server.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';

const kyc = parse(
  readFileSync('examples/demo/workflows/kyc-review.yaml', 'utf8')
    .replaceAll('risk_score', 'risk')
    .replaceAll('kyc_status', 'status'),
);
const CONFIRMED_VISIT = { ...VISIT, mode: 'confirm', title: 'Count a visit' };

describe.skipIf(!hasChromium)('the inbox', () => {
  const { pageOf } = useChromium();

  test("an assistant's KYC review appears without a reload, and approving it ends the waiting call", async () => {
    const server = await startServer({ workflows: { kyc } });
    const assistant = await (await server.person()).assistant({ name: 'Claude' });
    const page = await pageOf(server, await server.person(), '/inbox');
    await see(page, 'Nothing is waiting');

    const workflowId = await server.idOf('KYC review');
    const { runId } = await assistant.call('triggerWorkflow', { workflowId, recordId: '1' });
    await see(page, 'Ana Sample (PT) has a risk score of 90');
    await see(page, 'by Claude for user2@example.com');

    const answered = page.waitForResponse(/\/answer$/);
    await press(page, 'Approve');
    await answered;

    expect((await assistant.call('getWorkflowRun', { runId, waitSeconds: 20 })).runState).toBe('finished');
    expect(server.customer(1).status).toBe('verified');
    await see(page, 'The run finished at "Customer approved"');
    await see(page, 'Nothing is waiting');
  });

  test('on a phone, a write shows its before and after, and a decline writes nothing', async () => {
    const server = await startServer({ workflows: { visit: flow([CONFIRMED_VISIT]) } });
    await server.run('visit', 1);
    const page = await pageOf(server, await server.person(), '/inbox', {
      viewport: { width: 390, height: 844 },
    });

    await page.getByRole('link', { name: /Count a visit/ }).click();
    await see(page, 'Before');
    expect(await page.getByRole('cell').allTextContents()).toEqual(['Visits', '0', '1']);

    await page.getByLabel('Comment').fill('Not a real visit');
    await press(page, 'Decline');
    await press(page.getByRole('dialog'), 'Decline');
    await see(page, 'The run was aborted');
    await press(page, 'Menu');
    await page.getByRole('dialog', { name: 'Menu' }).getByRole('link', { name: 'Runs' }).click();
    await see(page.getByRole('table', { name: 'Runs' }), 'Aborted');

    expect(server.customer(1).visits).toBe(0);
    expect((await server.activity('runId=1')).find(({ action }) => action === 'declineStep').detail).toBe(
      'Not a real visit',
    );
  });

  test('of two operators who answer at once, one decides and the other is told', async () => {
    const server = await startServer({ workflows: { visit: flow([CONFIRMED_VISIT]) } });
    await server.run('visit', 1);
    const pages = await Promise.all(
      [1, 2].map(async () => pageOf(server, await server.person(), '/inbox?run=1')),
    );

    const held = [];
    for (const page of pages) {
      await page.route(/\/answer$/, (route) => held.push(route));
      await press(page, 'Confirm');
    }
    await expect.poll(() => held.length).toBe(2);
    const responses = pages.map((page) => page.waitForResponse(/\/answer$/));
    await Promise.all(held.map((route) => route.continue()));

    const statuses = (await Promise.all(responses)).map((response) => response.status());
    expect(statuses.toSorted()).toEqual([200, 409]);
    await see(pages[statuses.indexOf(409)], 'Your answer was not used');
    for (const page of pages) await see(page, 'The run finished');
    expect(server.customer(1).visits).toBe(1);
  });

  test('tasks are taken, filled in and moved through by keyboard alone', async () => {
    const ask = { ...ASK, form: { call_notes: { type: 'string' } } };
    const server = await startServer({ workflows: { ask: flow([ask]) } });
    for (const id of [1, 2]) await server.run('ask', id);
    const page = await pageOf(server, await server.person(), '/inbox');

    await see(page, 'ask: Ana Sample');
    await page.keyboard.press('t');
    await see(page, 'Taken by you');
    await page.keyboard.press('c');
    await page.keyboard.press('Shift+Tab');
    await page.keyboard.type('just called');
    await page.keyboard.press('Control+Enter');
    await see(page, 'The run finished');
    await see(page, 'just called');

    await page.keyboard.press('j');
    await see(page, 'ask: Ben Sample');
    await page.keyboard.press('1');
    await page.keyboard.press('Enter');
    await see(page, 'Nothing is waiting');

    await page.keyboard.type('gr');
    await page.waitForURL(/\/runs$/);
    expect((await server.settled(2)).runState).toBe('finished');
  });

  test('a failed step is retried once its cause is gone', async () => {
    const server = await startServer({ workflows: { visit: flow([VISIT]) } });
    server.shop.exec(
      "create trigger closed before update on customers begin select raise(abort, 'Closed'); end",
    );
    await server.run('visit', 1);
    const page = await pageOf(server, server.admin, '/inbox');
    await see(page, 'This step failed');

    server.shop.exec('drop trigger closed');
    await press(page, 'Retry');
    await see(page, 'The run finished');
    expect(server.customer(1).visits).toBe(1);
  });

  test('an unknown outcome explains itself, and can be marked done', async () => {
    const server = await startServer({
      workflows: { pay: flow([{ id: 'pay', type: 'trigger-action', mode: 'auto', action: 'pay' }]) },
      settings: { limits: { callSeconds: 1 } },
      files: {
        'actions.mjs':
          "export default [{ name: 'pay', collection: 'customers', scope: 'single', run: () => new Promise(() => {}) }];",
      },
    });
    const page = await pageOf(server, server.admin, '/inbox');
    await server.run('pay', 1);

    await see(page, 'Outcome unknown');
    await see(page, 'Retrying something that did happen does it twice');
    await press(page, 'Mark done');
    await see(page, 'The run finished');
    expect((await server.activity('runId=1')).map(({ action }) => action)).toContain('markStepDone');
  });

  test("a run's page follows a sub-workflow, a pick and an escalation, and a revision names the write that stays", async () => {
    const steps = [
      { ...ASK, assistantMayAnswer: true },
      { id: 'child', type: 'sub-workflow', workflow: 'visit' },
      { id: 'order', type: 'load-related-record', relation: 'orders' },
      { id: 'finance', type: 'escalation', inbox: 'reviews' },
    ];
    const server = await startServer({ workflows: { visit: flow([VISIT]), long: flow(steps) } });
    const assistant = await server.admin.assistant();
    await assistant.call('triggerWorkflow', {
      workflowId: await server.idOf('long'),
      recordId: 1,
      waitSeconds: 20,
    });
    await assistant.call('submitWorkflowInput', { runId: 1, stepIndex: 0, waitSeconds: 20 });
    const page = await pageOf(server, server.admin, '/runs/1');

    await see(page, 'Answered by the assistant');
    await see(page, 'Sub-workflow ends');
    await page.getByRole('radio', { name: '#2' }).check();
    await press(page, 'Use this record');
    await see(page, 'This run was escalated');
    await expect.poll(() => page.locator('.diagram .taken').count()).toBe(3);

    await press(page, 'Revise Have a look');
    await see(page.getByRole('dialog'), 'already happened, and they stay');
    await see(page.getByRole('dialog'), 'Visits');
    await press(page, 'Redo this step');
    await see(page, 'Its change stays');

    const run = await server.settled(1);
    expect([pathOf(run).at(-1), lastEntry(run).done]).toEqual(['ask', false]);
  });
});
