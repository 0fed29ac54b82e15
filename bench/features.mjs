// Every feature through each interface, at the usual size and ten times that. docs/performance.md has the method.
import { parseArgs } from 'node:util';
import { createSignInLink } from '../dist/access/links.js';
import { followLink, launchChromium } from '../test/web/chromium.mjs';
import { COMMANDS, HTTP, MCP, PAGES } from './features/calls.mjs';
import { openCompany } from './features/company.mjs';
import { ENGINES } from './rig/engines.mjs';
import { latencies, median } from './rig/measure.mjs';

const { values: options } = parseArgs({
  options: {
    store: { type: 'string', multiple: true, default: ['sqlite', 'postgres'] },
    rounds: { type: 'string', default: '3' },
    only: { type: 'string', default: '' },
  },
});

/** The first round warms up, and is not counted. */
async function millisecondsOf(company, feature) {
  const [prepare, perform] = Array.isArray(feature) ? feature : [(_, round) => round, feature];
  const times = [];

  for (let round = 0; round <= Number(options.rounds); round++) {
    const prepared = await prepare(company, round);
    times.push(...(await latencies(1, () => perform(company, prepared))));
  }

  return Math.round(median(times.slice(1)));
}

/** From asking for the address, with the app's files in the cache, until its content shows. */
async function pagesOf(browser, { accounts, url }) {
  const page = await browser.newPage();
  await followLink(page, await createSignInLink({ ...accounts, url: () => url }, 1));

  return Object.entries(PAGES).map(([name, [path, content]]) => [
    name,
    [
      (company) => (typeof path === 'string' ? path : path(company)),
      (_, found) => page.goto(url + found).then(() => page.waitForSelector(`${content} >> visible=true`)),
    ],
  ]);
}

const browser = await launchChromium();
const table = {};
process.once('exit', () => console.table(table));

for (const store of options.store) {
  for (const factor of [1, 10]) {
    const company = await openCompany(ENGINES[store], factor);

    function note(row, figure) {
      table[row] = { ...table[row], [`${store} ×${factor}`]: figure };
    }

    async function time(door, features) {
      for (const [name, feature] of features.filter(([each]) => new RegExp(options.only).test(each)))
        note(`${door}: ${name}`, await millisecondsOf(company, feature));
    }

    try {
      await time('MCP', Object.entries(MCP));
      await time('HTTP', Object.entries(HTTP));
      await time('page', await pagesOf(browser, company));
      note('MB at the peak', company.server.megabytes('VmHWM'));
      await time('command', Object.entries(COMMANDS));
    } finally {
      await Promise.all(browser.contexts().map((context) => context.close()));
      await company.stop();
    }
  }
}

await browser.close();
