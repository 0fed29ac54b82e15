import { expect, onTestFinished, test, vi } from 'vitest';
import { flow, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

/** Each turn of the loop is two steps, one of them a write, and so one save. */
const loopUntil = (visits) =>
  flow([
    VISIT,
    {
      id: 'more',
      type: 'condition',
      options: [{ answer: 'Yes', when: `steps.visit.visits < ${visits}`, next: 'visit' }, { answer: 'No' }],
    },
  ]);

onEachStore((start) => {
  test('a run of 900 steps sends the store at most 12 times the bytes of one of 100', async () => {
    const server = await start({ workflows: { short: loopUntil(50), long: loopUntil(450) } });
    const chain = vi.spyOn(server.core.store, 'chain');
    onTestFinished(() => chain.mockRestore());

    async function bytesOf(name, recordId, steps) {
      chain.mockClear();
      expect((await server.run(name, recordId)).workflowHistory).toHaveLength(steps + 1);

      return chain.mock.calls.flat(2).reduce((sum, { parameters }) => sum + parameters.join('').length, 0);
    }

    const ratio = (await bytesOf('long', 1, 900)) / (await bytesOf('short', 2, 100));
    expect(ratio).toBeGreaterThan(8);
    expect(ratio).toBeLessThanOrEqual(12);
  });
});
