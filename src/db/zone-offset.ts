import type { Sql } from './sql.ts';
import { sql } from './sql.ts';

/** Outside these years, a zone keeps the offset that it has at their edge. */
const FIRST = Date.UTC(1900, 0) / 1000;
const LAST = Date.UTC(2100, 0) / 1000;
/** Shorter than any offset has lasted. */
const STRIDE = 3 * 86_400;

/** From this second on, the zone is this many seconds ahead of UTC. */
type Span = [from: number, offset: number];

const known = new Map<string, Span[]>();

function spansOf(timeZone: string): Span[] {
  const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });

  function offsetAt(second: number): number {
    const [, sign, hours = 0, minutes = 0, seconds = 0] =
      /GMT(?:([+-])(\d+):(\d+)(?::(\d+))?)?/.exec(format.format(second * 1000)) ?? [];

    return (sign === '-' ? -1 : 1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  }

  let offset = offsetAt(FIRST);
  const spans: Span[] = [[FIRST, offset]];

  for (let start = FIRST; start < LAST; start += STRIDE) {
    let [before, after] = [start, start + STRIDE];
    if (offsetAt(after) === offset) continue;

    while (after - before > 1) {
      const middle = Math.floor((before + after) / 2);
      if (offsetAt(middle) === offset) before = middle;
      else after = middle;
    }
    offset = offsetAt(after);
    spans.push([after, offset]);
  }

  return spans;
}

function searchAmong(spans: Span[], second: Sql): Sql {
  const middle = Math.floor(spans.length / 2);
  const [from = 0, offset = 0] = spans[middle] ?? [];
  if (middle === 0) return sql.lit(offset);

  const [earlier, later] = [spans.slice(0, middle), spans.slice(middle)].map((half) =>
    searchAmong(half, second),
  );

  return sql`case when ${second} < ${sql.lit(from)} then ${earlier} else ${later} end`;
}

/**
 * Seconds since 1970, moved to the zone's wall clock. SQLite knows no zones, and MySQL only those that somebody has
 * loaded, so the statement carries the zone's offsets.
 */
export function onWallClock(second: Sql, zone: string): Sql {
  const spans = known.get(zone) ?? spansOf(zone);
  known.set(zone, spans);

  return sql`(${second} + ${searchAmong(spans, second)})`;
}
