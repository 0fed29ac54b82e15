import { rowKeyOf } from '../machine/readings.ts';
import type { OpenRun } from './open-run.ts';

/**
 * By `rowKeyOf`, for a run that has been taken over: as whom it read each record. Null where that was as several
 * people. Nothing for a run that has acted as one person throughout.
 */
export function firstReadersOf({
  run,
  data,
}: Pick<OpenRun, 'run' | 'data'>): Record<string, number | null> | undefined {
  if (!run.history.some(({ context }) => context.escalates)) return undefined;

  const readers = new Map<string, number | null>();
  let userId = run.userId;

  for (const { stepIndex, context } of run.history) {
    const { sources = [], reasonedOn = [], query } = data.steps[stepIndex] ?? {};

    for (const record of [...sources, ...reasonedOn]) {
      const first = readers.get(rowKeyOf(record));
      const readsAgain = query?.collection === record.collection && first !== userId;
      if (first === undefined || readsAgain)
        readers.set(rowKeyOf(record), first === undefined ? userId : null);
    }
    if (context.escalates && !context.declined) userId = context.completedBy ?? userId;
  }

  return Object.fromEntries(readers);
}
