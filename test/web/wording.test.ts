import { describe, expect, test } from 'vitest';
import { editUser } from '../../src/operations/declared/users.ts';
import { readInput } from '../../src/operations/read-input.ts';
import { inPlainWords } from '../../web/src/wording/errors.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { ASK, flow } from '../support/shop.ts';

const FOR_PROGRAMS = /\b[a-z]+[A-Z]\w|expected|Invalid|integer|string|UUID|NUL|bytes|`|\w: must/;

test.each(['a', 'Region', 'cost-centre', 'a.b'])(
  'a value that is too long names its tag, %s',
  async (tag) => {
    const refusal = await Promise.resolve()
      .then(() => readInput(editUser, { id: 1, tags: { [tag]: 'x'.repeat(1001) } }))
      .catch(inPlainWords);

    expect(refusal).toBe(`The tag "${tag}" takes at most 1,000 characters.`);
  },
);

describe.skipIf(!hasChromium)('a refusal is in plain words', () => {
  const { pageOf } = useChromium();

  test('for an address that was mistyped or cut off', async () => {
    const server = await startServer({ workflows: { ask: flow([ASK]) } });
    const page = await pageOf(server, server.admin, '/inbox');
    const said = {};

    for (const path of [
      '/runs/first',
      '/runs?workflowId=review',
      '/runs?status=asleep',
      `/runs?search=${'a+'.repeat(11)}`,
      '/inbox?run=first',
      '/inbox?approval=first',
      `/records/customers/${'1'.repeat(300)}`,
      '/records/customers?search=%00',
      '/activity?channel=post',
      '/reports?workflowId=review',
      '/reports?from=2026-03-02&to=2026-03-01',
      '/workflows/review',
    ]) {
      await page.goto(server.url + path);
      await page
        .getByRole('main')
        .getByText(/not valid|at most|Not found|cannot|must/)
        .first()
        .waitFor();
      said[path] = await page.getByRole('main').innerText();
    }

    expect(Object.entries(said).filter(([, text]) => FOR_PROGRAMS.test(text))).toEqual([]);
  });

  test('for text that is too long', async () => {
    const server = await startServer({ workflows: { ask: flow([ASK]) } });
    const page = await pageOf(server, server.admin, `/runs/${(await server.run('ask', 1)).id}`);

    await page.getByRole('button', { name: /^Abort/ }).click();
    await page.getByLabel('Reason').evaluate((field) => field.removeAttribute('maxlength'));
    await page.getByLabel('Reason').fill('x'.repeat(2001));
    await press(page.getByRole('dialog'), 'Abort run');
    await see(page, 'Reason takes at most 2,000 characters.');
  });
});
