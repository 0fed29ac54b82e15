import { Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Loaded } from '../../parts/Loaded.tsx';
import { Section } from '../../parts/Page.tsx';
import { api } from '../../server/api.ts';
import { humanize } from '../../wording/names.ts';
import { type Collection, useCollection } from './collections.ts';
import { Pager, RecordTable } from './RecordTable.tsx';

const PAGE_SIZE = 10;

interface Subject {
  collectionName: string;
  parentRecordId: string;
  /** Leaves out a relation that leads to nothing. */
  isBrief?: boolean;
}

function Related({
  relation,
  isBrief,
  ...parent
}: Subject & { relation: Collection['relations'][number] }): ReactNode {
  const [number, setNumber] = useState(1);
  const [typed, setTyped] = useState('');
  const [search] = useDebouncedValue(typed, 250);
  const title = humanize(relation.name);
  const pagination = { size: PAGE_SIZE, number };
  const input = {
    ...parent,
    relationName: relation.name,
    search: search || undefined,
    pagination,
    enableCount: true,
  };
  const query = useQuery({
    queryKey: ['related', input],
    queryFn: () => api.listRelated(input),
    placeholderData: keepPreviousData,
  });
  const total = query.data?.totalCount ?? 0;
  const isSearching = typed !== '' || search !== '' || query.isPlaceholderData;
  if (isBrief && total === 0 && !isSearching && !query.error) return null;

  const searchBox = (total > PAGE_SIZE || isSearching) && (
    <TextInput
      size="xs"
      type="search"
      aria-label={`Search ${title}`}
      placeholder="Search"
      leftSection={<Search size={13} />}
      value={typed}
      onChange={({ target }) => {
        setTyped(target.value);
        setNumber(1);
      }}
    />
  );

  return (
    <Section title={title} aside={searchBox}>
      <Loaded query={query}>
        {(page) => (
          <>
            {page.records.length > 0 ? (
              <RecordTable collection={relation.targetCollection} page={page} />
            ) : (
              <Text size="sm" c="dimmed">
                {search ? 'None matches.' : 'None.'}
              </Text>
            )}
            <Pager {...pagination} total={total} onTurn={setNumber} />
          </>
        )}
      </Loaded>
    </Section>
  );
}

export function RelatedLists(subject: Subject): ReactNode {
  const { relations = [] } = useCollection(subject.collectionName).data ?? {};

  return relations.map((relation) => (
    <Related key={`${subject.parentRecordId} ${relation.name}`} {...subject} relation={relation} />
  ));
}
