import type { Output } from '../../../../src/doors/client/index.ts';
import { download } from '../../parts/download.ts';

export type Report = Output<'getWorkflowStats'>;
export type WorkflowFigures = Report['items'][number];
export type StepFigures = WorkflowFigures['steps'][number] & { workflowId: string; workflow: string };

const SECOND = { name: 'second', seconds: 1 };
const UNITS = [
  { name: 'day', seconds: 86_400 },
  { name: 'hour', seconds: 3600 },
  { name: 'minute', seconds: 60 },
];

const CSV_COLUMNS = [
  ...['workflowId', 'workflow', 'period', 'started', 'finished', 'aborted', 'active'],
  ...[
    'stepId',
    'title',
    'asked',
    'approved',
    'declined',
    'waiting',
    'overdue',
    'waitSeconds.p50',
    'waitSeconds.p90',
  ],
];

export function unitFor(seconds: number): { name: string; seconds: number } {
  return UNITS.find((unit) => seconds >= unit.seconds) ?? SECOND;
}

export function waitInWords(seconds: number | null): string {
  if (seconds === null) return '–';

  const unit = unitFor(seconds);

  return (seconds / unit.seconds).toLocaleString('en', {
    style: 'unit',
    unit: unit.name,
    maximumFractionDigits: 1,
  });
}

/** The longest wait first. */
export function stepsOf({ items }: Report): StepFigures[] {
  return items
    .flatMap(({ workflowId, name, steps }) => steps.map((step) => ({ ...step, workflowId, workflow: name })))
    .sort((one, other) => (other.waitSeconds.p50 ?? -1) - (one.waitSeconds.p50 ?? -1));
}

/** Of all its workflows together, with the periods in between in which nothing was started. */
export function volumeOf({ items, unit }: Report) {
  const all = items.flatMap(({ volume }) => volume);
  const periods = all.map(({ period }) => period).sort();
  const last = new Date(periods.at(-1) ?? '');
  const rows = [];

  for (const day = new Date(periods[0] ?? ''); day <= last; ) {
    const period = day.toISOString().slice(0, 10);
    const total = (key: 'started' | 'finished' | 'aborted'): number =>
      all.reduce((sum, each) => sum + (each.period === period ? each[key] : 0), 0);
    const [finished, aborted] = [total('finished'), total('aborted')];
    rows.push({ period, finished, aborted, active: total('started') - finished - aborted });

    if (unit === 'day') day.setUTCDate(day.getUTCDate() + 1);
    else day.setUTCMonth(day.getUTCMonth() + 1);
  }

  return rows;
}

/** A row for each workflow, followed by one for each of its periods and steps. */
export async function downloadReport({ items }: Report): Promise<void> {
  const { csvOf } = await import('../../../../src/operations/views/csv.ts');
  const rows = items.flatMap((item) =>
    [item, ...item.volume, ...item.steps].map((row) => ({
      ...row,
      workflowId: item.workflowId,
      workflow: item.name,
    })),
  );

  download('workflows.csv', csvOf(rows, CSV_COLUMNS), 'text/csv');
}
