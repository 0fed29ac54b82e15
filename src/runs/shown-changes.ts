import type { Settings } from '../config/settings.ts';
import { summarized } from '../definition/change-summary.ts';
import type { Change } from '../definition/writes.ts';

/** The rows, or a sample of very many, with a summary of more than a few. */
export function withSummary<Row extends Change>(
  settings: Settings,
  changes: Row[],
): ReturnType<typeof summarized<Row>> {
  return summarized(changes, settings.whatExists?.().catalog.collections);
}
