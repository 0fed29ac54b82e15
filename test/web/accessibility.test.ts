import { describe, expect, onTestFinished, test } from 'vitest';
import { faultsOf } from '../support/accessibility.ts';
import { hasChromium, useChromium } from '../support/browser.ts';
import { followLink } from './chromium.mjs';

describe.skipIf(!hasChromium)('every screen', () => {
  const { newPage } = useChromium();

  test("is clean under axe in either theme, within a keyboard's reach and no wider than a phone", {
    timeout: 300_000,
  }, async () => {
    const { serveSampleCompany } = await import('./sample-company.mjs');
    const { screensOf } = await import('./tour.mjs');
    const company = await serveSampleCompany();
    onTestFinished(company.stop);

    const page = await newPage();
    const found: string[] = [];
    await followLink(page, await company.signInLink('maya'));

    for (const { name, open } of await screensOf(company)) {
      await open(page);
      found.push(...(await faultsOf(page)).map((text) => `${name}, ${text}`));
    }

    expect(found).toEqual([]);
  });
});
