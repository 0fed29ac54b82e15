import { describe, expect } from 'vitest';
import { hasChromium, press, useChromium } from '../support/browser.ts';
import { hasChinook } from '../support/chinook.ts';
import { testSixJobs } from './jobs.ts';

describe.skipIf(!hasChinook || !hasChromium)('six jobs on Chinook, answered in the web app', () => {
  const { pageOf } = useChromium();

  testSixJobs('sqlite', async (server, person, { id }, confirm) => {
    const page = await pageOf(server, person, `/runs/${id}`);
    const answered = page.waitForResponse(/\/answer$/);

    if (confirm) await page.getByRole('button', { name: /^(Confirm|Approve|Done)/ }).click();
    else {
      await press(page, 'Decline');
      await press(page.getByRole('dialog'), 'Decline');
    }

    expect((await answered).status()).toBe(200);
    await page.close();
  });
});
