import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';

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

/** The serious violations of the page as it stands, in both themes. */
export async function violationsOf(page: Page): Promise<string[]> {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);

  return [...(await violationsIn(page, 'dark')), ...(await violationsIn(page, 'light'))];
}

/** Also fails if the page is wider than a phone. */
export async function expectAccessible(page: Page): Promise<void> {
  expect(await violationsOf(page)).toEqual([]);

  const size = page.viewportSize();
  await page.setViewportSize({ width: 390, height: 844 });
  await expect
    .poll(() => page.locator('.shell-main').evaluate((main) => main.scrollWidth - main.clientWidth))
    .toBe(0);
  await page.setViewportSize(size);
}
