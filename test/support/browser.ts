import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { createSignInLink } from '../../src/access/links.ts';
import { chromiumProgram, launchChromium } from '../web/chromium.mjs';
import { requireProgram } from './programs.ts';

export const hasChromium: boolean = requireProgram('Chromium', chromiumProgram);

/** One Chromium for a suite. The pages are those of dist/web, as `npm run build` left them. */
export function useChromium() {
  let browser: Browser;

  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  /** A page with cookies of its own. An uncaught error or a breach of the content security policy fails the test. */
  async function newPage(options: BrowserContextOptions = {}): Promise<Page> {
    const page = await browser.newPage({
      viewport: { width: 1440, height: 900 },
      reducedMotion: 'reduce',
      ...options,
    });
    const problems: string[] = [];

    page.setDefaultTimeout(15_000);
    page.on('pageerror', (error) => problems.push(error.message));
    await page.exposeFunction('reportViolation', (problem: string) => problems.push(problem));
    await page.addInitScript(
      "addEventListener('securitypolicyviolation', (event) => reportViolation(`${event.violatedDirective} ${event.sourceFile}`))",
    );
    onTestFinished(async () => {
      await page.close();
      expect(problems).toEqual([]);
    });

    return page;
  }

  async function pageOf(server, person, path: string, options?: BrowserContextOptions): Promise<Page> {
    const page = await newPage(options);
    const [, secret] = (await createSignInLink(server.core, person.user.id)).split('#');

    await page.request.post(`${server.url}/api/links/redeem`, {
      data: { secret },
      headers: { 'x-countersign-request': '1' },
    });
    await page.goto(server.url + path);

    return page;
  }

  return { newPage, pageOf };
}

export function press(page: Pick<Page, 'getByRole'>, name: string): Promise<void> {
  return page.getByRole('button', { name, exact: true }).click();
}

/** Fails unless the text appears. */
export function see(page: Pick<Page, 'getByText'>, text: string | RegExp): Promise<void> {
  return page.getByText(text).filter({ visible: true }).first().waitFor();
}
