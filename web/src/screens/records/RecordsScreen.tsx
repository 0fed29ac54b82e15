import { Group, NativeSelect } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link, Navigate, useNavigate, useParams } from '@tanstack/react-router';
import { Database, Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { Empty } from '../../parts/Empty.tsx';
import { SelectFilter, TextFilter, useFilters } from '../../parts/filters.tsx';
import { Loaded, LoadedList } from '../../parts/Loaded.tsx';
import { Page } from '../../parts/Page.tsx';
import { useTicks } from '../../parts/ticks.ts';
import { api } from '../../server/api.ts';
import { useCollections } from '../../server/lookups.ts';
import { humanize } from '../../wording/names.ts';
import { ActionHost, ActionsMenu } from './ActionsMenu.tsx';
import { useCollection } from './collections.ts';
import { Pager, RecordTable, type Sort } from './RecordTable.tsx';

const PAGE_SIZE = 25;
const MAX_PAGE = 100_000;
const MAX_TABS = 8;
const FIRST_PAGE = { page: undefined };

function CollectionChoice({ names, chosen }: { names: string[]; chosen: string }): ReactNode {
  const navigate = useNavigate();
  const linkTo = (collection: string) => ({ to: '/records/$collection', params: { collection } });

  if (names.length <= MAX_TABS) {
    return (
      <nav className="tabs" aria-label="Collections">
        {names.map((name) => (
          <Link key={name} {...linkTo(name)}>
            {humanize(name)}
          </Link>
        ))}
      </nav>
    );
  }

  return (
    <NativeSelect
      size="xs"
      aria-label="Collection"
      value={chosen}
      data={names.map((value) => ({ value, label: humanize(value) }))}
      onChange={({ target }) => navigate(linkTo(target.value))}
    />
  );
}

function Browser({
  collectionName,
  all,
}: {
  collectionName: string;
  all: { name: string; segments: string[]; isScoped: boolean }[];
}): ReactNode {
  const [{ search, segment, sort: field, order, page }, setFilters] = useFilters();
  const { fields = [], actions = [] } = useCollection(collectionName).data ?? {};
  const { segments = [], isScoped } = all.find(({ name }) => name === collectionName) ?? {};

  const sort = field === undefined ? undefined : { field, ascending: order !== 'descending' };
  const pagination = {
    size: PAGE_SIZE,
    number: Math.min(Math.max(Math.trunc(Number(page)) || 1, 1), MAX_PAGE),
  };
  const input = { collectionName, search, segment, sort, pagination, enableCount: true };
  const records = useQuery({
    queryKey: ['records', input],
    queryFn: () => api.list(input),
    placeholderData: keepPreviousData,
  });

  const [selected, setSelected] = useTicks(JSON.stringify(input), records.data?.recordIds);
  const whyEmpty = isScoped ? 'There is nothing here that your role may read.' : 'This collection is empty.';
  const sorting = {
    sort,
    sortable: fields.filter(({ isSortable }) => isSortable).map(({ name }) => name),
    onSort: (by: Sort) =>
      setFilters({ ...FIRST_PAGE, sort: by.field, order: by.ascending ? undefined : 'descending' }),
  };
  const selection = actions.some(({ type }) => type === 'bulk')
    ? { ids: selected, onChange: setSelected }
    : undefined;
  const offered = actions.filter(({ type }) => type === 'global' || (type === 'bulk' && selected.length > 0));

  return (
    <Page
      title="Records"
      actions={<ActionsMenu collectionName={collectionName} actions={offered} recordIds={selected} />}
    >
      <Group justify="space-between" gap="xs">
        <CollectionChoice names={all.map(({ name }) => name)} chosen={collectionName} />
        <Group gap="xs">
          {segments.length > 0 && (
            <SelectFilter
              name="segment"
              label="Segment"
              any="All records"
              resets={FIRST_PAGE}
              choices={segments.map((name) => [name, humanize(name)])}
            />
          )}
          <TextFilter
            name="search"
            label="Search"
            type="search"
            w={200}
            resets={FIRST_PAGE}
            leftSection={<Search size={13} />}
          />
        </Group>
      </Group>
      <Loaded query={records}>
        {(found) => (
          <>
            {found.totalCount ? (
              <RecordTable collection={collectionName} page={found} sorting={sorting} selection={selection} />
            ) : (
              <Empty icon={Database} title="No records">
                {search || segment ? 'Try other words, or another segment.' : whyEmpty}
              </Empty>
            )}
            <Pager
              {...pagination}
              total={found.totalCount ?? 0}
              onTurn={(number) => setFilters({ page: String(number) })}
            />
          </>
        )}
      </Loaded>
    </Page>
  );
}

export function RecordsScreen(): ReactNode {
  const { collection } = useParams({ strict: false });
  const empty = (
    <Page title="Records">
      <Empty icon={Database} title="No collections">
        Your role cannot read any collection.
      </Empty>
    </Page>
  );

  return (
    <LoadedList query={useCollections()} empty={empty}>
      {(all) =>
        collection === undefined ? (
          <Navigate to="/records/$collection" params={{ collection: all[0]?.name }} replace />
        ) : (
          <ActionHost>
            <Browser collectionName={collection} all={all} />
          </ActionHost>
        )
      }
    </LoadedList>
  );
}
