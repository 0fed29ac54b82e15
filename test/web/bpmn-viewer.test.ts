import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { exportBpmn, importBpmn } from '../../src/bpmn/index.ts';
import { STEP_TYPES } from '../../src/definition/graph.ts';
import { parseWorkflow } from '../../src/definition/yaml.ts';
import { randomWorkflow } from '../definition/random-workflow.ts';
import { hasChromium, useChromium } from '../support/browser.ts';

const DEMO = 'examples/demo/workflows';

/** Runs in the page: opens the file in the modeler, and saves it again. */
async function openAndSave(xml: string) {
  const { warnings } = await globalThis.modeler.importXML(xml);
  const drawn = globalThis.modeler.get('elementRegistry').filter(({ type }) => type !== 'label');

  return {
    warnings: warnings.map(({ message }) => message),
    count: drawn.length,
    saved: (await globalThis.modeler.saveXML()).xml,
  };
}

describe.skipIf(!hasChromium)('bpmn-js', () => {
  const { newPage } = useChromium();

  test('opens an export of every kind of step with no warning, and what it saves imports unchanged', async () => {
    const workflows = [
      ...readdirSync(DEMO)
        .filter((file) => file.endsWith('.yaml'))
        .map((file) => parseWorkflow(readFileSync(`${DEMO}/${file}`, 'utf8')).workflow),
      ...fc.sample(randomWorkflow, { seed: 19, numRuns: 20 }),
    ];
    const types = new Set(workflows.flatMap(({ steps }) => steps.map(({ type }) => type)));
    expect([...types].sort()).toEqual([...STEP_TYPES].sort());

    const page = await newPage();
    await page.setContent('<div id="canvas" style="height: 800px"></div>');
    await page.addScriptTag({ path: 'node_modules/bpmn-js/dist/bpmn-modeler.production.min.js' });
    await page.evaluate("void (globalThis.modeler = new BpmnJS({ container: '#canvas' }))");

    for (const workflow of workflows) {
      const xml = await exportBpmn(workflow);
      const { warnings, count, saved } = await page.evaluate(openAndSave, xml);

      expect(warnings).toEqual([]);
      expect(count).toBe(xml.match(/ bpmnElement="/g)?.length);
      expect(await importBpmn(saved)).toEqual(workflow);
    }

    const broken = (await exportBpmn(workflows[0])).replace('sourceRef="', 'sourceRef="gone');
    expect((await page.evaluate(openAndSave, broken)).warnings).not.toEqual([]);
  });
});
