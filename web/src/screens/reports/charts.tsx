import { countInDigits } from '../../wording/names.ts';
import '@mantine/charts/styles.css';
import { BarChart } from '@mantine/charts';
import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { type Report, type StepFigures, unitFor, volumeOf, waitInWords } from './figures.ts';

const MAX_BARS = 10;
const MAX_LABEL_LENGTH = 22;

export function VolumeChart({ report }: { report: Report }): ReactNode {
  const format = new Intl.DateTimeFormat('en', {
    month: 'short',
    timeZone: 'UTC',
    ...(report.unit === 'day' ? { day: 'numeric' } : { year: 'numeric' }),
  });

  return (
    <BarChart
      valueFormatter={countInDigits}
      h={240}
      type="stacked"
      withLegend
      maxBarWidth={48}
      dataKey="period"
      data={volumeOf(report).map((row) => ({ ...row, period: format.format(new Date(row.period)) }))}
      yAxisProps={{ allowDecimals: false }}
      series={[
        { name: 'finished', label: 'Finished', color: 'teal.7' },
        { name: 'active', label: 'Active', color: 'indigo.5' },
        { name: 'aborted', label: 'Aborted', color: 'gray.5' },
      ]}
    />
  );
}

function shortened(title: string): string {
  return title.length > MAX_LABEL_LENGTH ? `${title.slice(0, MAX_LABEL_LENGTH - 1)}…` : title;
}

function StepChart({
  data,
  none,
  ...rest
}: Omit<Parameters<typeof BarChart>[0], 'dataKey'> & { none: string }): ReactNode {
  const bars = data.slice(0, MAX_BARS);

  return bars.length === 0 ? (
    <Text size="sm" c="dimmed">
      {none}
    </Text>
  ) : (
    <BarChart
      valueFormatter={countInDigits}
      h={80 + bars.length * 44}
      orientation="vertical"
      gridAxis="y"
      withLegend
      maxBarWidth={18}
      dataKey="title"
      data={bars}
      yAxisProps={{ width: 130, tickFormatter: shortened }}
      xAxisProps={{ allowDecimals: false }}
      {...rest}
    />
  );
}

export function WaitingChart({ steps }: { steps: StepFigures[] }): ReactNode {
  const answered = steps.filter(({ waitSeconds }) => waitSeconds.p50 !== null);
  // The axis counts in whole units, so that its marks are round.
  const { seconds } = unitFor(Math.max(0, ...answered.map(({ waitSeconds }) => waitSeconds.p90 ?? 0)));

  return (
    <StepChart
      none="Nobody has answered a step yet."
      data={answered.map(({ title, waitSeconds: { p50, p90 } }) => ({
        title,
        p50: (p50 ?? 0) / seconds,
        p90: (p90 ?? 0) / seconds,
      }))}
      valueFormatter={(units) => waitInWords(units * seconds)}
      series={[
        { name: 'p50', label: 'Median', color: 'indigo.6' },
        { name: 'p90', label: '9 in 10 within', color: 'indigo.3' },
      ]}
    />
  );
}

export function DeclinesChart({ steps }: { steps: StepFigures[] }): ReactNode {
  return (
    <StepChart
      none="Nobody has declined a step."
      type="stacked"
      data={steps.filter(({ declined }) => declined > 0).sort((one, other) => other.declined - one.declined)}
      series={[
        { name: 'declined', label: 'Declined', color: 'red.7' },
        { name: 'approved', label: 'Approved', color: 'gray.5' },
      ]}
    />
  );
}
