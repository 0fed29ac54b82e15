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
import { useCollections, useTeammates } from '../../server/lookups.ts';
import { useMay } from '../../server/me.ts';
import { CHANNEL_NAMES, humanize } from '../../wording/names.ts';

const TYPES: [string, string][] = [
  ['write', 'Changes'],
  ['read', 'Reads'],
];

export function useActivityFilter(): Input<'listActivity'> {
  const [{ userId, from, to, client, channel, type, collectionName, recordId, runId }] = useFilters();

  return {
    userId: userId && Number(userId),
    client,
    channel,
    type,
    collectionName,
    recordId,
    runId,
    ...timesOf({ from, to }),
  } as Input<'listActivity'>;
}

export function ActivityFilters(): ReactNode {
  const seesOthers = useMay('supervise');
  const { data: people = [] } = useTeammates();
  const { data: collections = [] } = useCollections();

  return (
    <div className="filter-grid">
      {seesOthers && (
        <SelectFilter
          name="userId"
          label="User"
          any="Anybody"
          choices={people.map(({ id, email }) => [String(id), email])}
        />
      )}
      <SelectFilter
        name="channel"
        label="Channel"
        any="Any channel"
        choices={Object.entries(CHANNEL_NAMES)}
      />
      <SelectFilter name="type" label="Type" any="Changes and reads" choices={TYPES} />
      <SelectFilter
        name="collectionName"
        label="Collection"
        any="Any collection"
        choices={collections.map(({ name }) => [name, humanize(name)])}
      />
      <TextFilter name="client" label="Assistant's name" {...labelled('Assistant')} />
      <TextFilter name="recordId" label="Record ID" lead={/^#/} {...labelled('Record')} />
      <TextFilter
        name="runId"
        label="Run number"
        lead={/^(run)? ?#?/i}
        inputMode="numeric"
        {...labelled('Run')}
      />
      <PeriodFilter />
    </div>
  );
}
