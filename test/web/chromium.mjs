import { chromium } from 'playwright-core';
import { findProgram } from '../support/throwaway-server.mjs';

/** The headless shell comes first, since it opens a page for much less than the whole browser does. */
export const chromiumProgram = ['chromium-headless-shell', 'chromium', 'chromium-browser']
  .map((name) => findProgram(name))
  .find(Boolean);

export function launchChromium() {
  return chromium.launch({
    executablePath: chromiumProgram,
    args: [
      '--no-sandbox',
      '--disable-background-networking',
      '--disable-gpu',
      '--disable-software-rasterizer',
    ],
  });
}

/** Opens a sign-in link, and returns once the inbox is shown. */
export async function followLink(page, link) {
  await page.goto(link);
  await page.getByRole('button', { name: 'Continue' }).click();
  await page.waitForURL(/\/inbox/);
}
