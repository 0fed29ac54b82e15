import { describe, expect, onTestFinished, test } from 'vitest';
import { violationsOf } from '../support/accessibility.ts';
import { hasChromium, useChromium } from '../support/browser.ts';
import { followLink } from './chromium.mjs';

describe.skipIf(!hasChromium)('every screen', () => {
  const { newPage } = useChromium();

  test('has no serious violation in either theme', { timeout: 180_000 }, async () => {
    const { serveSampleCompany } = await import('./sample-company.mjs');
    const { screensOf } = await import('./tour.mjs');
    const company = await serveSampleCompany();
    onTestFinished(company.stop);

    const page = await newPage();
    const found: string[] = [];
    await followLink(page, await company.signInLink('maya'));

    for (const { name, open } of await screensOf(company)) {
      await open(page);
      found.push(...(await violationsOf(page)).map((text) => `${name}, ${text}`));
    }

    expect(found).toEqual([]);
  });
});
