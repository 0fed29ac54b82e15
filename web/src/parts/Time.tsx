import { type ReactNode, useSyncExternalStore } from 'react';

const MINUTE_MS = 60_000;
const UNITS: [Intl.RelativeTimeFormatUnit, number][] = [
  ['day', 1440],
  ['hour', 60],
  ['minute', 1],
];

const relative = new Intl.RelativeTimeFormat('en', { style: 'narrow' });
const exact = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

function everyMinute(onTick: () => void): () => void {
  const timer = setInterval(onTick, MINUTE_MS);

  return () => clearInterval(timer);
}

/** The time now, in a component that is drawn again each minute. */
export function useNow(): number {
  useSyncExternalStore(everyMinute, () => Math.floor(Date.now() / MINUTE_MS));

  return Date.now();
}

export function exactTime(at: string): string {
  return exact.format(new Date(at));
}

export function Time({ at }: { at: string }): ReactNode {
  const minutes = (Date.parse(at) - useNow()) / MINUTE_MS;
  const [unit, size] = UNITS.find(([, each]) => Math.abs(minutes) >= each) ?? [];
  const soon = minutes > 0.1 ? 'in a moment' : 'just now';

  return (
    <time dateTime={at} title={exactTime(at)} style={{ whiteSpace: 'nowrap' }}>
      {unit && size ? relative.format(Math.round(minutes / size), unit) : soon}
    </time>
  );
}
