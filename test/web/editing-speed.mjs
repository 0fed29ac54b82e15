// Measures the editor on a workflow of 200 steps, from each key or click to the next painted frame.
// Needs Chromium on the PATH, and `npm run build` first.
import { followLink, launchChromium } from './chromium.mjs';
import { serveSampleCompany } from './sample-company.mjs';

const STEP_COUNT = 200;

/** Every fifth step is a decision that may skip the next two. */
function stepAt(index) {
  const step = { id: `s${index}`, title: `Step ${index}` };
  if (index === STEP_COUNT - 1) return { ...step, type: 'end' };
  if (index % 5 === 0) return { ...step, type: 'get-data', fields: ['risk_score'] };
  if (index % 5 === 2)
    return { ...step, type: 'update-data', set: { risk_score: '${{ record.risk_score + 1 }}' } };
  if (index % 5 !== 1) return { ...step, type: 'guideline' };

  const skip = { answer: 'Skip', when: `steps.s${index - 1}.risk_score > 70`, next: `s${index + 3}` };

  return { ...step, type: 'condition', options: [skip, { answer: 'Go on' }] };
}

/** Runs in the page. The time ends once `selector` holds `text` and that frame is painted. */
function watch([selector, text]) {
  window.measured = new Promise((resolve) => {
    function begin({ timeStamp }) {
      const look = () => {
        const isShown = [...document.querySelectorAll(selector)].some((each) =>
          (each.value || each.textContent).includes(text),
        );
        if (isShown) setTimeout(() => resolve(performance.now() - timeStamp));
        else requestAnimationFrame(look);
      };
      requestAnimationFrame(look);
    }
    addEventListener('keydown', begin, { once: true, capture: true });
  });
}

const browser = await launchChromium();
const company = await serveSampleCompany();

try {
  const steps = Array.from({ length: STEP_COUNT }, (_, index) => stepAt(index));
  const header = { name: 'Long', collection: 'customers' };
  const { id, revision } = await company.api.createWorkflow(header);
  await company.api.saveDraft({ id, revision, definition: { ...header, steps } });

  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await followLink(page, await company.signInLink('maya'));
  const began = performance.now();
  await page.goto(`${company.url}/workflows/editor/${id}`);
  await page.locator('.step-card').first().waitFor();
  console.log(`Opening the page: ${Math.round(performance.now() - began)} ms`);

  async function measure(name, count, key, expected, prepare) {
    const times = [];
    for (let index = 0; index < count; index++) {
      await prepare?.();
      await page.evaluate(watch, expected(index));
      await page.keyboard.press(key);
      times.push(await page.evaluate(() => window.measured));
    }
    times.sort((a, b) => a - b);
    const [median, slowest] = [times[count >> 1], times.at(-1)].map(Math.round);
    console.log(`${name}: median ${median} ms, slowest of ${count} ${slowest} ms`);
  }

  const chosen = '.step-card[aria-pressed="true"] b';
  await measure('Choosing the next step', 102, 'j', (index) => [chosen, `Step ${index}`]);
  await page.getByLabel('Title', { exact: true }).fill('x');
  await measure('A typed letter, until the diagram shows it', 40, 'x', (index) => [
    chosen,
    'x'.repeat(index + 2),
  ]);
  await measure(
    'Adding a step, with the new layout',
    10,
    'Enter',
    (index) => [`.react-flow__node[data-id="task${index === 0 ? '' : index + 1}"]`, 'Follow'],
    () => page.getByRole('button', { name: 'Guideline', exact: true }).focus(),
  );
} finally {
  await browser.close();
  await company.stop();
}
