import { Button, Group, Stack, Text } from '@mantine/core';
import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ChangeSummary } from '../../../src/definition/change-summary.ts';
import { MAX_WRITES } from '../../../src/definition/writes.ts';
import { api } from '../server/api.ts';
import { cache } from '../server/cache.ts';
import { COLLECTIONS } from '../server/lookups.ts';
import { counted, countInDigits } from '../wording/names.ts';
import { Tables } from './ChangedRows.tsx';
import { download } from './download.ts';
import { inTableOrder } from './field-order.ts';
import { Refusal } from './Notice.tsx';

const PAGE_SIZE = 100;

export type RowSource = { runId: number; stepIndex: number } | { approvalId: number; revision: number };

function readRows(source: RowSource, paging: { limit: number; cursor?: string }) {
  return 'runId' in source
    ? api.listRunChanges({ id: source.runId, stepIndex: source.stepIndex, ...paging })
    : api.listApprovalChanges({ id: source.approvalId, revision: source.revision, ...paging });
}

async function downloadRows(source: RowSource): Promise<void> {
  const { changesCsv } = await import('../../../src/operations/views/csv.ts');
  const { items } = await readRows(source, { limit: MAX_WRITES });
  const collections = await cache.fetchQuery(COLLECTIONS);
  const name =
    'runId' in source ? `run-${source.runId}-step-${source.stepIndex}` : `request-${source.approvalId}`;

  download(
    `${name}.csv`,
    changesCsv(items, (fields, collection) => inTableOrder(fields, collections, collection)),
    'text/csv',
  );
}

/** It keeps the focus at the last page, which a disabled button would lose. */
function Turn({ label, isAtEnd, onTurn }: { label: string; isAtEnd: boolean; onTurn(): void }): ReactNode {
  return (
    <Button
      variant="default"
      size="compact-sm"
      aria-disabled={isAtEnd}
      data-disabled={isAtEnd || undefined}
      onClick={() => isAtEnd || onTurn()}
    >
      {label}
    </Button>
  );
}

function Pages({ source, count }: { source: RowSource; count: number }): ReactNode {
  const [start, setStart] = useState(0);
  const { data, error } = useQuery({
    queryKey: ['changed-rows', source, start],
    queryFn: () => readRows(source, { limit: PAGE_SIZE, cursor: String(start) }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const end = Math.min(start + PAGE_SIZE, count);

  return (
    <Stack component="section" aria-label="All rows" gap={6} className="long-table">
      <Group gap={8}>
        <Turn label="Earlier rows" isAtEnd={start === 0} onTurn={() => setStart(start - PAGE_SIZE)} />
        <Turn label="Later rows" isAtEnd={end === count} onTurn={() => setStart(end)} />
        <Text size="sm" role="status">
          Rows {countInDigits(start + 1)} to {countInDigits(end)} of {countInDigits(count)}
        </Text>
      </Group>
      <Refusal error={error} />
      {data && <Tables changes={data.items} isWhole />}
    </Stack>
  );
}

/** Every row of a large change, by the page or as a file. */
export function AllRows({
  source,
  summary,
}: {
  source: RowSource;
  summary: ChangeSummary | undefined;
}): ReactNode {
  const [isPaging, setPaging] = useState(false);
  const saving = useMutation({ mutationFn: () => downloadRows(source) });
  if (!summary) return null;

  return (
    <>
      <Group gap={8}>
        {summary.isSample && (
          <Button
            variant="default"
            size="compact-sm"
            aria-expanded={isPaging}
            onClick={() => setPaging(!isPaging)}
          >
            Page through all {counted(summary.count, 'row')}
          </Button>
        )}
        <Button
          variant="default"
          size="compact-sm"
          leftSection={<Download size={13} />}
          loading={saving.isPending}
          onClick={() => saving.mutate()}
        >
          Download as CSV
        </Button>
      </Group>
      <Refusal error={saving.error} />
      {isPaging && <Pages key={JSON.stringify(source)} source={source} count={summary.count} />}
    </>
  );
}
