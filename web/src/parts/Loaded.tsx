import { Button, Center, Skeleton, Stack } from '@mantine/core';
import { CloudOff, Lock, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { CountersignError } from '../../../src/doors/client/index.ts';
import { hasCode } from '../../../src/errors.ts';
import { inPlainWords } from '../wording/errors.ts';
import { Empty } from './Empty.tsx';

interface Query<Data> {
  data: Data | undefined;
  error: Error | null;
  refetch(): unknown;
}

interface Paged {
  hasNextPage: boolean;
  isFetchingNextPage: boolean;
  fetchNextPage(): unknown;
}

export function Loading(): ReactNode {
  return (
    <Stack gap="sm" p="md" role="status" aria-label="Loading" aria-busy>
      {['35%', '85%', '65%'].map((width) => (
        <Skeleton key={width} h={14} w={width} />
      ))}
    </Stack>
  );
}

function isTemporary(error: Error): boolean {
  return !(error instanceof CountersignError) || error.retryable;
}

export function Failure({
  error,
  isPage,
  onRetry,
}: {
  error: Error;
  isPage?: boolean;
  onRetry(): unknown;
}): ReactNode {
  const message = inPlainWords(error);
  if (hasCode(error, 'unauthenticated')) return <Loading />;
  if (hasCode(error, 'forbidden'))
    return (
      <Empty isPage={isPage} icon={Lock} title="You don't have access to this">
        {message}
      </Empty>
    );
  if (hasCode(error, 'not_found'))
    return (
      <Empty isPage={isPage} icon={SearchX} title="Not found">
        {message}
      </Empty>
    );

  const retry = !hasCode(error, 'invalid_input') && (
    <Button variant="default" onClick={() => onRetry()}>
      Try again
    </Button>
  );

  return (
    <Empty isPage={isPage} icon={CloudOff} title="This could not be loaded" action={retry}>
      {message}
    </Empty>
  );
}

/** The loading, error and forbidden states of one read. An outage leaves what is shown, and what was typed, in place. */
export function Loaded<Data>({
  query,
  isPage,
  children,
}: {
  query: Query<Data>;
  isPage?: boolean;
  children(data: Data): ReactNode;
}): ReactNode {
  const { data, error, refetch } = query;
  if (error && (data === undefined || !isTemporary(error)))
    return <Failure isPage={isPage} error={error} onRetry={refetch} />;

  return data === undefined ? <Loading /> : children(data);
}

interface ListProps<Item> {
  query: Query<Item[]> & Partial<Paged>;
  empty: ReactNode;
  children(items: Item[]): ReactNode;
}

export function LoadedList<Item>({ query, empty, children }: ListProps<Item>): ReactNode {
  return (
    <Loaded query={query}>
      {(items) => (
        <>
          {items.length > 0 ? children(items) : !query.hasNextPage && empty}
          {query.hasNextPage && (
            <Center py="sm">
              <Button
                variant="default"
                loading={query.isFetchingNextPage}
                onClick={() => query.fetchNextPage?.()}
              >
                Show more
              </Button>
            </Center>
          )}
        </>
      )}
    </Loaded>
  );
}
