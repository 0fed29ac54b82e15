import { Button, Group, Stack, VisuallyHidden } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { ArrowLeft, CircleCheck, Inbox } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { Empty } from '../../parts/Empty.tsx';
import { useFilters } from '../../parts/filters.tsx';
import { LoadedList } from '../../parts/Loaded.tsx';
import { usePageTitle } from '../../parts/Page.tsx';
import { useShortcuts } from '../../parts/shortcuts.ts';
import { useTicks } from '../../parts/ticks.ts';
import { AnswerMany } from './AnswerMany.tsx';
import { ApprovalDetail } from './ApprovalDetail.tsx';
import { InboxHead } from './InboxHead.tsx';
import { InboxRow } from './InboxRow.tsx';
import { type Item, keyOf, mayBeTicked, positionOf, selectionOf, useItems } from './items.ts';
import { RunDetail } from './RunDetail.tsx';

/** An answered task leaves the list while it is still open, and the one that took its place comes next. */
function useNeighbours(items: Item[], position: number): { previous?: Item; next?: Item } {
  const lastPosition = useRef(0);
  if (position >= 0) lastPosition.current = position;

  const next = position >= 0 ? items[position + 1] : (items[lastPosition.current] ?? items[0]);

  return { previous: items[lastPosition.current - 1], next };
}

export function InboxScreen(): ReactNode {
  const [search, setFilters] = useFilters();
  const query = useItems(search);
  const items = query.data ?? [];
  const position = positionOf(items, search);
  const { previous, next } = useNeighbours(items, position);
  const { inbox, show, workflowId, search: words } = search;
  const [ticked, setTicked] = useTicks(
    JSON.stringify([inbox, show, workflowId, words]),
    items.filter(mayBeTicked).map(keyOf),
  );
  const toggle = (key: string): void =>
    setTicked(ticked.includes(key) ? ticked.filter((each) => each !== key) : [...ticked, key]);
  const isOpen = Boolean(search.run ?? search.approval);
  const isWide = useMediaQuery('(min-width: 1101px)');
  const open = (item: Item | undefined): void => item && setFilters(selectionOf(item));

  usePageTitle('Inbox');
  useShortcuts({ J: () => open(next), K: () => open(previous) });
  // The open task is pinned in the address, so a change in the list never swaps it under someone's hand.
  useEffect(() => {
    if (isWide && !isOpen && location.pathname.endsWith('/inbox')) open(items[0]);
  });

  // The next page is here before the last task of this one is done. A search may pass pages that hold nothing.
  const { hasNextPage, isFetching, isError, fetchNextPage } = query;
  useEffect(() => {
    if (position >= items.length - 2 && hasNextPage && !isFetching && !isError) fetchNextPage();
  });

  const empty = (
    <Empty icon={CircleCheck} title="Nothing is waiting">
      {show || workflowId || words
        ? 'No task matches these filters.'
        : 'Tasks appear here as soon as a run needs a person.'}
    </Empty>
  );
  const nextButton = (
    <Button variant="default" disabled={!next} onClick={() => open(next)}>
      Next task
    </Button>
  );

  return (
    <div className="inbox" data-open={isOpen}>
      <section className="inbox-list" aria-label="Tasks">
        <InboxHead />
        <AnswerMany items={items} ticked={ticked} onTick={setTicked} />
        <LoadedList query={query} empty={empty}>
          {(all) =>
            all.map((item, index) => (
              <InboxRow
                key={keyOf(item)}
                item={item}
                isSelected={index === position}
                isTicked={ticked.includes(keyOf(item))}
                onTick={() => toggle(keyOf(item))}
              />
            ))
          }
        </LoadedList>
      </section>
      <section className="inbox-detail" aria-label="Open task" key={`${search.run} ${search.approval}`}>
        <Stack gap="lg">
          {isOpen && !isWide && (
            <Group>
              <VisuallyHidden component="h1">Inbox</VisuallyHidden>
              <Button
                variant="default"
                leftSection={<ArrowLeft size={14} />}
                onClick={() => setFilters({ run: undefined, approval: undefined })}
              >
                Inbox
              </Button>
            </Group>
          )}
          {search.run && <RunDetail key={search.run} id={search.run} nextButton={nextButton} />}
          {search.approval && <ApprovalDetail id={Number(search.approval)} nextButton={nextButton} />}
          {!isOpen && query.data && (
            <Empty icon={Inbox} title="No task is open">
              Press ? to see the keyboard shortcuts.
            </Empty>
          )}
        </Stack>
      </section>
    </div>
  );
}
