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

  return violations.map(
    ({ id, nodes }) => `${theme}: ${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`,
  );
}

/** The violations of the page as it stands, in both themes. */
async function violationsOf(page: Page): Promise<string[]> {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);

  return [...(await violationsIn(page, 'dark')), ...(await violationsIn(page, 'light'))];
}

/** Runs in the page. */
function keyboardFaults(): string[] {
  const CONTROL = 'a[href], button, input, select, textarea, summary, label, [tabindex], [role="option"]';
  const dialog = [...document.querySelectorAll('[role="dialog"]')].at(-1);
  const isPointedAt = (element: Element | null) => element && getComputedStyle(element).cursor === 'pointer';
  // The diagrams have keys of their own.
  const forMouseOnly = [...document.querySelectorAll('body *:not(.react-flow *)')].filter(
    (each) =>
      isPointedAt(each) &&
      !isPointedAt(each.parentElement) &&
      !each.closest(CONTROL) &&
      !each.querySelector(CONTROL) &&
      !each.parentElement.querySelector(':scope > input'),
  );

  return [
    ...(dialog && !dialog.contains(document.activeElement) ? ['the focus is outside the dialog'] : []),
    ...forMouseOnly.map((each) => `only a mouse reaches ${each.outerHTML.slice(0, 120)}`),
  ];
}

/** What is wider than a phone. A table may scroll within its own frame. */
async function overflowsOf(page: Page): Promise<string[]> {
  const size = page.viewportSize();
  await page.setViewportSize({ width: 390, height: 844 });
  const overflows = await page.evaluate(async () => {
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));

    return [...document.querySelectorAll('html, .shell-main, [role="dialog"], [role="tabpanel"]')]
      .filter((each) => each.scrollWidth > each.clientWidth)
      .map((each) => `${each.getAttribute('role') ?? each.localName} is ${each.scrollWidth} wide`);
  });
  await page.setViewportSize(size);

  return overflows;
}

/** Whatever axe finds, what a keyboard cannot reach, and what does not fit a phone. */
export async function faultsOf(page: Page): Promise<string[]> {
  return [
    ...(await violationsOf(page)),
    ...(await page.evaluate(keyboardFaults)),
    ...(await overflowsOf(page)),
  ];
}

export async function expectAccessible(page: Page): Promise<void> {
  expect(await faultsOf(page)).toEqual([]);
}
