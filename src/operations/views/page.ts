export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

/** Bounds the work of one request when the caller may see few of the rows. The page is then short, and has a cursor. */
const MAX_BATCHES = 10;

/** Pages through rows by id, keeping those that the caller may see. */
export async function visiblePage<Row extends { id: number }, Item extends { id: number }>(
  { limit, cursor }: { limit: number; cursor?: string },
  load: (afterId: number | undefined, limit: number) => Promise<Row[]>,
  keep: (rows: Row[]) => Promise<Item[]>,
): Promise<Page<Item>> {
  const items: Item[] = [];
  let afterId = cursor === undefined ? undefined : Number(cursor);

  for (let batch = 0; batch < MAX_BATCHES; batch++) {
    const rows = await load(afterId, limit + 1);
    items.push(...(await keep(rows)));

    if (items.length > limit)
      return { items: items.slice(0, limit), nextCursor: String(items[limit - 1]?.id) };
    if (rows.length <= limit) return { items, nextCursor: null };
    afterId = rows.at(-1)?.id;
  }

  return { items, nextCursor: String(afterId) };
}

/** For a short list that is held in memory: the cursor is an offset. */
export function slicedPage<Item>(
  all: Item[],
  { limit, cursor = '0' }: { limit: number; cursor?: string },
): Page<Item> {
  const end = Number(cursor) + limit;

  return { items: all.slice(Number(cursor), end), nextCursor: end < all.length ? String(end) : null };
}

export function isoTime(time: number): string;
export function isoTime(time: number | null): string | null;
export function isoTime(time: number | null): string | null {
  return time === null ? null : new Date(time).toISOString();
}
