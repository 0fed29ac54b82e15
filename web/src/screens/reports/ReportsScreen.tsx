import { Button, SimpleGrid } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { ChartColumn } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { Empty } from '../../parts/Empty.tsx';
import { PeriodFilter, type Search, timesOf, useFilters } from '../../parts/filters.tsx';
import { Loaded, Loading } from '../../parts/Loaded.tsx';
import { Page, Section } from '../../parts/Page.tsx';
import { type Column, Table } from '../../parts/Table.tsx';
import { api } from '../../server/api.ts';
import { countInDigits, humanize } from '../../wording/names.ts';
import { WorkflowFilter } from '../runs/RunFilters.tsx';
import { DeclinesChart, VolumeChart, WaitingChart } from './charts.tsx';
import {
  downloadReport,
  type Report,
  type StepFigures,
  stepsOf,
  type WorkflowFigures,
  waitInWords,
} from './figures.ts';

const WaitingDiagram = lazy(async () => ({ default: (await import('./WaitingDiagram.tsx')).WaitingDiagram }));

function countColumn<Key extends string>(key: Key, isMinor = true): Column<Record<Key, number>> {
  return { name: humanize(key), isMinor, cell: (row) => countInDigits(row[key]) };
}

const WORKFLOW_COLUMNS: Column<WorkflowFigures>[] = [
  {
    name: 'Workflow',
    cell: ({ workflowId, name }) => (
      <Link to="/reports" search={(search: Search) => ({ ...search, workflowId })} className="row-link">
        {name}
      </Link>
    ),
  },
  countColumn('started', false),
  countColumn('finished'),
  countColumn('aborted'),
  countColumn('active', false),
];

const STEP_COLUMNS: Column<StepFigures>[] = [
  { name: 'Step', cell: ({ title }) => title },
  { name: 'Workflow', isMinor: true, cell: ({ workflow }) => workflow },
  countColumn('asked', false),
  ...(['approved', 'declined', 'waiting', 'overdue'] as const).map((key) => countColumn(key)),
  { name: 'Median wait', cell: ({ waitSeconds }) => waitInWords(waitSeconds.p50) },
  { name: '9 in 10 within', isMinor: true, cell: ({ waitSeconds }) => waitInWords(waitSeconds.p90) },
];

function Figures({ report }: { report: Report }): ReactNode {
  const steps = stepsOf(report);
  const slowest = report.items.find(({ workflowId }) => workflowId === steps[0]?.workflowId);
  if (report.items.length === 0) {
    return (
      <Empty icon={ChartColumn} title="No runs to report on">
        No run that you can see was started in this period.
      </Empty>
    );
  }

  return (
    <>
      <Section title="Runs started">
        <div className="card">
          <VolumeChart report={report} />
        </div>
        <Table
          label="Workflows"
          rows={report.items}
          keyOf={({ workflowId }) => workflowId}
          columns={WORKFLOW_COLUMNS}
        />
      </Section>
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
        <Section title="Waiting time by step">
          <div className="card">
            <WaitingChart steps={steps} />
          </div>
        </Section>
        <Section title="Declines">
          <div className="card">
            <DeclinesChart steps={steps} />
          </div>
        </Section>
      </SimpleGrid>
      {slowest && (
        <>
          <Section title="Steps that asked people">
            <Table
              label="Steps"
              rows={steps}
              keyOf={({ workflowId, stepId }) => `${workflowId} ${stepId}`}
              columns={STEP_COLUMNS}
            />
          </Section>
          <Suspense fallback={<Loading />}>
            <WaitingDiagram key={slowest.workflowId} figures={slowest} />
          </Suspense>
        </>
      )}
    </>
  );
}

export function ReportsScreen(): ReactNode {
  const [{ workflowId, from, to }] = useFilters();
  const filter = { workflowId, ...timesOf({ from, to }) };
  const query = useQuery({ queryKey: ['report', filter], queryFn: () => api.getWorkflowStats(filter) });
  const { data: report } = query;

  return (
    <Page
      title="Reports"
      description="Of the runs that you can see, by the day on which they were started."
      actions={
        report && (
          <Button variant="default" onClick={() => downloadReport(report)}>
            Download CSV
          </Button>
        )
      }
    >
      <div className="filter-grid">
        <WorkflowFilter />
        <PeriodFilter />
      </div>
      <Loaded query={query}>{(loaded) => <Figures report={loaded} />}</Loaded>
    </Page>
  );
}
