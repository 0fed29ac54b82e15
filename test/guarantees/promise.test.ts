import { describe, expect, onTestFinished, test, vi } from 'vitest';
import * as cascades from '../../src/data/write/cascades.ts';
import { STEP_TYPES } from '../../src/definition/kinds/all.ts';
import * as statuses from '../../src/effects/connectors/http-status.ts';
import * as enough from '../../src/runtime/basis/enough.ts';
import * as today from '../../src/runtime/basis/today.ts';
import * as visits from '../../src/runtime/basis/visits.ts';
import { onEachEngine } from '../data/databases.ts';
import { startServer } from '../support/server.ts';
import { onEachStore } from '../support/stores.ts';
import { drawWorkflows, playHistories } from './generated/play.ts';

/** The long form: `HISTORIES=20000`, shared among the six pairs of a store and a database. */
const { HISTORIES = '180', SEED = '20270102' } = process.env;
const PER_PAIR = Math.ceil(Number(HISTORIES) / 6);
const PER_SERVER = 250;
const batches = Array.from({ length: Math.ceil(PER_PAIR / PER_SERVER) }, (_, batch) => ({
  batch,
  count: Math.min(PER_SERVER, PER_PAIR - batch * PER_SERVER),
}));

onEachStore((start, store) =>
  onEachEngine((engine) => {
    test.each(batches)(
      '$count histories are seen, enough, once, known and whole',
      { timeout: 600_000 },
      async ({ batch, count }) => {
        const seed = `${SEED} ${store} ${engine} ${batch}`;

        expect((await playHistories(start, engine, { seed, count })).join('\n\n')).toBe('');
      },
    );
  }),
);

test('the workflows have every kind of step, also inside a sub-workflow', () => {
  const workflows = drawWorkflows(SEED, 2000).flatMap((family) => Object.values(family.workflows));
  const kindsIn = (some) => [...new Set(some.flatMap(({ steps }) => steps.map(({ type }) => type)))].sort();

  expect(kindsIn(workflows.filter(({ triggers }) => !triggers))).toEqual(STEP_TYPES.toSorted());
});

describe('with its mechanism taken out, the judge finds a history that is not', () => {
  test.each([
    ['Seen', today, 'differencesOf', () => []],
    ['Enough', enough, 'reconcile', async () => ({ agrees: [] })],
    ['Once', visits, 'decideIfDone', () => undefined],
    [
      'Known',
      statuses,
      'failureByStatus',
      (_status, _isHarmless, error) => ({ kind: 'refused', error, isFinal: true }),
    ],
    [
      'Whole',
      cascades,
      'followCascades',
      async (_viewer, writes) => ({ along: [], rowWrites: writes.length }),
    ],
  ])('%s', async (property, module, name, replacement) => {
    const mechanism = vi.spyOn(module, name).mockImplementation(replacement);
    onTestFinished(() => mechanism.mockRestore());
    const isWanted = (violation) => violation.startsWith(`Error: ${property}:`);

    const violations = await playHistories(startServer, 'sqlite', {
      seed: '2',
      count: 250,
      stopsAt: isWanted,
    });

    expect(violations.filter(isWanted)).not.toEqual([]);
  });
});
