import { type QueryKey, useInfiniteQuery } from '@tanstack/react-query';
import type { POLLED } from './cache.ts';

export type ReadPage<Item> = (
  cursor: string | undefined,
) => Promise<{ items: Item[]; nextCursor: string | null }>;

/** A list that grows by "Show more". */
export function usePages<Item>(queryKey: QueryKey, read: ReadPage<Item>, polling?: typeof POLLED) {
  return useInfiniteQuery({
    ...polling,
    queryKey,
    queryFn: ({ pageParam }) => read(pageParam),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ nextCursor }) => nextCursor ?? undefined,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
  });
}

export async function readAll<Item>(read: ReadPage<Item>): Promise<Item[]> {
  const all: Item[] = [];
  let cursor: string | undefined;

  do {
    const page = await read(cursor);
    all.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor !== undefined);

  return all;
}
