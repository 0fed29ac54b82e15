import { Button, UnstyledButton } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Download, History } from 'lucide-react';
import type { ReactNode } from 'react';
import { Empty } from '../../parts/Empty.tsx';
import { useFilters } from '../../parts/filters.tsx';
import { LoadedList } from '../../parts/Loaded.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { Page } from '../../parts/Page.tsx';
import { api } from '../../server/api.ts';
import { LIVE } from '../../server/cache.ts';
import { announceFailure } from '../../server/changes.ts';
import { useMay } from '../../server/me.ts';
import { usePages } from '../../server/pages.ts';
import { ActivityFilters, useActivityFilter } from './ActivityFilters.tsx';
import { ActivityTable } from './ActivityTable.tsx';
import { downloadActivity } from './download.ts';
import { SealProblem, SealTag } from './Seal.tsx';

export function ActivityScreen(): ReactNode {
  const filter = useActivityFilter();
  const seesOthers = useMay('supervise');
  const [{ upTo, runId = '1' }, setFilters] = useFilters();
  const start = upTo && String(Number(upTo) + 1);
  const entries = usePages([LIVE, 'activity', filter, start], async (cursor = start) =>
    /^[1-9]\d{0,14}$/.test(runId) ? api.listActivity({ ...filter, cursor }) : { items: [], nextCursor: null },
  );
  const download = useMutation({ mutationFn: () => downloadActivity(filter), onError: announceFailure });

  return (
    <Page
      title="Activity"
      description={
        seesOthers ? 'What people, assistants and other systems did.' : 'What you and your assistants did.'
      }
      tags={<SealTag />}
      actions={
        <Button
          variant="default"
          leftSection={<Download size={14} />}
          loading={download.isPending}
          onClick={() => download.mutate()}
        >
          Export CSV
        </Button>
      }
    >
      <SealProblem />
      <ActivityFilters />
      {upTo && (
        <Notice>
          Entries after number {upTo} are not shown.{' '}
          <UnstyledButton className="link" fz="inherit" onClick={() => setFilters({ upTo: undefined })}>
            Show the newest too
          </UnstyledButton>
        </Notice>
      )}
      <LoadedList
        query={entries}
        empty={
          <Empty icon={History} title="No entries">
            Nothing in the log matches these filters.
          </Empty>
        }
      >
        {(items) => <ActivityTable entries={items} />}
      </LoadedList>
    </Page>
  );
}
