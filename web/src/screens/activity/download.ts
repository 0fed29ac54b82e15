import type { Input } from '../../../../src/client/index.ts';
import { api } from '../../server/api.ts';
import { readAll } from '../../server/pages.ts';

export async function downloadActivity(filter: Input<'listActivity'>): Promise<void> {
  const { activityCsv } = await import('../../../../src/operations/views/activity-csv.ts');
  const entries = await readAll((cursor) => api.listActivity({ ...filter, cursor, limit: 200 }));
  const link = document.createElement('a');

  link.href = URL.createObjectURL(new Blob([activityCsv(entries)], { type: 'text/csv' }));
  link.download = `activity-${new Date().toISOString().slice(0, 10)}.csv`;
  link.click();
  URL.revokeObjectURL(link.href);
}
