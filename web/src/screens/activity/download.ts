import type { Input } from '../../../../src/doors/client/index.ts';
import { download } from '../../parts/download.ts';
import { api } from '../../server/api.ts';
import { readAll } from '../../server/pages.ts';

export async function downloadActivity(filter: Input<'listActivity'>): Promise<void> {
  const { activityCsv } = await import('../../../../src/operations/views/activity-csv.ts');
  const entries = await readAll((cursor) => api.listActivity({ ...filter, cursor, limit: 200 }));

  download(`activity-${new Date().toISOString().slice(0, 10)}.csv`, activityCsv(entries), 'text/csv');
}
