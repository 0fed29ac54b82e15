import { describe, expect } from 'vitest';
import { hasChromium, press, useChromium } from '../support/browser.ts';
import { hasChinook } from '../support/chinook.ts';
import { testDocumentJobs } from './documents.ts';
import { testSixJobs } from './jobs.ts';
import { testPatientJobs } from './patience.ts';

describe.skipIf(!hasChinook || !hasChromium)('jobs on Chinook, answered in the web app', () => {
  const { pageOf } = useChromium();

  async function answerInBrowser(server, person, { id }, confirm) {
    const page = await pageOf(server, person, `/runs/${id}`);
    const answered = page.waitForResponse(/\/answer$/);

    if (confirm) await page.getByRole('button', { name: /^(Confirm|Approve|Done)/ }).click();
    else {
      await press(page, 'Decline');
      await press(page.getByRole('dialog'), 'Decline');
    }

    expect((await answered).status()).toBe(200);
    await page.close();
  }

  testSixJobs('sqlite', answerInBrowser);
  testPatientJobs('sqlite', answerInBrowser);
  testDocumentJobs('sqlite', answerInBrowser);
});
