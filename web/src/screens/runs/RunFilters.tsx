import { Checkbox } from '@mantine/core';
import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Input } from '../../../../src/doors/client/index.ts';
import {
  labelled,
  PeriodFilter,
  SelectFilter,
  TextFilter,
  timesOf,
  useFilters,
} from '../../parts/filters.tsx';
import { useWorkflows } from '../../server/lookups.ts';
import { TRIGGER_NAMES } from '../../wording/names.ts';
import { STATUSES } from './run-facts.tsx';

export type RunFilter = Omit<Input<'listRuns'>, 'order' | 'limit' | 'cursor'>;

export function useRunFilter(): RunFilter {
  const [{ workflowId, status, triggerType, stepId, version, startedBy, search, from, to }] = useFilters();

  return {
    workflowId,
    status,
    triggerType,
    stepId,
    version,
    startedBy,
    search,
    ...timesOf({ from, to }),
  } as RunFilter;
}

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

export function RunFilters(): ReactNode {
  const [{ startedBy }, setFilters] = useFilters();

  return (
    <div className="filter-grid">
      <TextFilter name="search" label="Search runs" type="search" leftSection={<Search size={13} />} />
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
      <Checkbox
        size="xs"
        label="Started by me"
        style={{ alignSelf: 'center' }}
        checked={startedBy === 'me'}
        onChange={({ target }) => setFilters({ startedBy: target.checked ? 'me' : undefined })}
      />
      <TextFilter name="stepId" label="At the step with this ID" {...labelled('At step')} />
      <TextFilter name="version" label="Version" type="number" min={1} {...labelled('Version')} />
      <PeriodFilter />
    </div>
  );
}
