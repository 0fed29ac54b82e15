// Takes the README's pictures from the demo project. With --all, takes every screen at 1440 and 390 pixels into a
// temporary folder instead; --dark chooses the dark theme. Needs Chromium on the PATH, and `npm run build` first.
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { followLink, launchChromium } from '../test/web/chromium.mjs';
import { serveSampleCompany } from '../test/web/sample-company.mjs';
import { screensOf } from '../test/web/tour.mjs';

const DESKTOP = { width: 1440, height: 900 };
const PHONE = { width: 390, height: 844 };
const IN_README = ['inbox', 'run', 'editor'];

const { all, dark } = parseArgs({ options: { all: { type: 'boolean' }, dark: { type: 'boolean' } } }).values;
const folder = all
  ? mkdtempSync(join(tmpdir(), 'countersign-screens-'))
  : fileURLToPath(new URL('../docs/images', import.meta.url));
const browser = await launchChromium();
const company = await serveSampleCompany();

try {
  const screens = (await screensOf(company)).filter(({ name }) => all || IN_README.includes(name));

  for (const viewport of all ? [DESKTOP, PHONE] : [DESKTOP]) {
    const page = await browser.newPage({
      viewport,
      deviceScaleFactor: all ? 1 : 2,
      colorScheme: dark ? 'dark' : 'light',
      reducedMotion: 'reduce',
    });
    await followLink(page, await company.signInLink('maya'));

    for (const { name, open } of screens) {
      await open(page);
      await page.screenshot({ path: join(folder, all ? `${viewport.width}-${name}.png` : `${name}.png`) });
    }
    await page.close();
  }

  console.log(`The screenshots are in ${folder}`);
} finally {
  await browser.close();
  await company.stop();
}
