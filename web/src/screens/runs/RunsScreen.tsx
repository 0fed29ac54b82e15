import { Route } from 'lucide-react';
import type { ReactNode } from 'react';
import { Empty } from '../../parts/Empty.tsx';
import { LoadedList } from '../../parts/Loaded.tsx';
import { Page } from '../../parts/Page.tsx';
import { api } from '../../server/api.ts';
import { LIVE } from '../../server/cache.ts';
import { usePages } from '../../server/pages.ts';
import { BulkMenu } from './BulkMenu.tsx';
import { RunFilters, useRunFilter } from './RunFilters.tsx';
import { RunTable } from './RunTable.tsx';

export function RunsScreen(): ReactNode {
  const filter = useRunFilter();
  const runs = usePages([LIVE, 'runs', filter], (cursor) => api.listRuns({ ...filter, cursor }));
  const empty = Object.values(filter).some(Boolean) ? (
    <Empty icon={Route} title="No runs match">
      Try fewer filters.
    </Empty>
  ) : (
    <Empty icon={Route} title="No runs yet">
      Start a workflow from a record, or ask a connected assistant to.
    </Empty>
  );

  return (
    <Page title="Runs" actions={<BulkMenu filter={filter} />}>
      <RunFilters />
      <LoadedList query={runs} empty={empty}>
        {(items) => <RunTable runs={items} />}
      </LoadedList>
    </Page>
  );
}
