import { Group } from '@mantine/core';
import { Route } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Input } from '../../../../src/doors/client/index.ts';
import { Empty } from '../../parts/Empty.tsx';
import { SelectFilter, useFilters } from '../../parts/filters.tsx';
import { LoadedList } from '../../parts/Loaded.tsx';
import { Page } from '../../parts/Page.tsx';
import { api } from '../../server/api.ts';
import { LIVE } from '../../server/cache.ts';
import { useWorkflows } from '../../server/lookups.ts';
import { usePages } from '../../server/pages.ts';
import { TRIGGER_NAMES } from '../../wording/names.ts';
import { RunTable } from './RunTable.tsx';
import { STATUSES } from './run-facts.tsx';

export function WorkflowFilter(): ReactNode {
  const { data: workflows = [] } = useWorkflows();

  return (
    <SelectFilter
      name="workflowId"
      label="Workflow"
      any="Any workflow"
      choices={workflows.map(({ id, name }) => [id, name])}
    />
  );
}

export function RunsScreen(): ReactNode {
  const [{ workflowId, status, triggerType }] = useFilters();
  const filter = { workflowId, status, triggerType } as Input<'listRuns'>;
  const runs = usePages([LIVE, 'runs', filter], (cursor) => api.listRuns({ ...filter, cursor }));
  const empty =
    workflowId || status || triggerType ? (
      <Empty icon={Route} title="No runs match">
        Try fewer filters.
      </Empty>
    ) : (
      <Empty icon={Route} title="No runs yet">
        Start a workflow from a record, or ask a connected assistant to.
      </Empty>
    );

  return (
    <Page title="Runs">
      <Group gap="xs">
        <WorkflowFilter />
        <SelectFilter
          name="status"
          label="Status"
          any="Any status"
          choices={Object.entries(STATUSES).map(([value, { name }]) => [value, name])}
        />
        <SelectFilter
          name="triggerType"
          label="Trigger"
          any="Any trigger"
          choices={Object.entries(TRIGGER_NAMES)}
        />
      </Group>
      <LoadedList query={runs} empty={empty}>
        {(items) => <RunTable runs={items} />}
      </LoadedList>
    </Page>
  );
}
