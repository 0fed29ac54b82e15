import { useQuery } from '@tanstack/react-query';
import { ServerOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Output } from '../../../../src/doors/client/index.ts';
import { Empty } from '../../parts/Empty.tsx';
import { LoadedList } from '../../parts/Loaded.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { type Column, Table } from '../../parts/Table.tsx';
import { Tag } from '../../parts/Tag.tsx';
import { Time } from '../../parts/Time.tsx';
import { api } from '../../server/api.ts';
import { humanize } from '../../wording/names.ts';
import { AdminPage } from './AdminPage.tsx';

type Runtime = Output<'listRuntimes'>['items'][number];

const REFRESH_MS = 5000;
const NONE = <span className="quiet">None</span>;
const HEALTH: Record<Runtime['health'], ReactNode> = {
  alive: <Tag tone="good">Healthy</Tag>,
  silent: <Tag tone="bad">Not responding</Tag>,
  stopped: <Tag>Stopped</Tag>,
};

const COLUMNS: Column<Runtime>[] = [
  { name: 'Health', cell: ({ health }) => HEALTH[health] },
  { name: 'Version', cell: ({ version }) => version },
  { name: 'Started', isMinor: true, cell: ({ startedAt }) => <Time at={startedAt} /> },
  { name: 'Last seen', cell: ({ seenAt }) => <Time at={seenAt} /> },
  {
    name: 'Actions',
    isMinor: true,
    cell: ({ actions }) => actions.map(({ name }) => humanize(name)).join(', ') || NONE,
  },
  {
    name: 'Connectors',
    isMinor: true,
    cell: ({ connectors }) => connectors.map(humanize).join(', ') || NONE,
  },
  { name: 'Model', isMinor: true, cell: ({ model }) => model ?? NONE },
];

export function RuntimesScreen(): ReactNode {
  // Falling silent sends no signal, so this one screen asks again by the clock.
  const runtimes = useQuery({
    queryKey: ['runtimes'],
    queryFn: async () => (await api.listRuntimes()).items,
    refetchInterval: REFRESH_MS,
  });
  const empty = (
    <Empty icon={ServerOff} title="No runtime has reported in">
      A runtime performs the steps of runs. Until one is started, runs stay queued.
    </Empty>
  );

  return (
    <AdminPage>
      <LoadedList query={runtimes} empty={empty}>
        {(all) => (
          <>
            {!all.some(({ health }) => health === 'alive') && (
              <Notice tone="warn">No runtime is running. Runs stay queued until one is started.</Notice>
            )}
            <Table label="Runtimes" rows={all} keyOf={({ id }) => id} columns={COLUMNS} />
          </>
        )}
      </LoadedList>
    </AdminPage>
  );
}
