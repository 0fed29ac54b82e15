import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hasChromium, useChromium } from '../support/browser.ts';
import { followLink } from './chromium.mjs';

async function violationsIn(page: Page, theme: 'light' | 'dark'): Promise<string[]> {
  await page.emulateMedia({ colorScheme: theme });
  await page.waitForFunction(
    (wanted) =>
      document.documentElement.dataset.mantineColorScheme === wanted && document.getAnimations().length === 0,
    theme,
  );
  // The themes differ only in colour, so the rules about structure run once.
  const options = {
    resultTypes: ['violations'],
    ...(theme === 'dark' && { runOnly: ['color-contrast', 'link-in-text-block'] }),
  };
  const { violations } = await page.evaluate<axe.AxeResults>(`axe.run(${JSON.stringify(options)})`);

  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${theme}: ${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`);
}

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
    await page.evaluate(axe.source);

    for (const { name, open } of await screensOf(company)) {
      await open(page);
      for (const theme of ['dark', 'light'] as const)
        found.push(...(await violationsIn(page, theme)).map((text) => `${name}, ${text}`));
    }

    expect(found).toEqual([]);
  });
});
