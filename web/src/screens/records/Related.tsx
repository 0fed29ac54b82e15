import { Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Loaded } from '../../parts/Loaded.tsx';
import { Section } from '../../parts/Page.tsx';
import { api } from '../../server/api.ts';
import { humanize } from '../../wording/names.ts';
import type { Collection } from './collections.ts';
import { Pager, RecordTable } from './RecordTable.tsx';

const PAGE_SIZE = 5;

interface Props {
  collectionName: string;
  parentRecordId: string;
  relation: Collection['relations'][number];
}

export function Related({ relation, ...parent }: Props): ReactNode {
  const [number, setNumber] = useState(1);
  const pagination = { size: PAGE_SIZE, number };
  const input = { ...parent, relationName: relation.name, pagination, enableCount: true };
  const query = useQuery({
    queryKey: ['related', input],
    queryFn: () => api.listRelated(input),
    placeholderData: keepPreviousData,
  });

  return (
    <Section title={humanize(relation.name)}>
      <Loaded query={query}>
        {(page) => (
          <>
            {page.records.length > 0 ? (
              <RecordTable collection={relation.targetCollection} page={page} />
            ) : (
              <Text size="sm" c="dimmed">
                None.
              </Text>
            )}
            <Pager {...pagination} total={page.totalCount ?? 0} onTurn={setNumber} />
          </>
        )}
      </Loaded>
    </Section>
  );
}
