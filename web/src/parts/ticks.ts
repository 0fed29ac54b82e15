import { useState } from 'react';

/** The ticked rows of a list. Only rows that are shown count, and another `view` begins with none. */
export function useTicks(view: string, shown: string[] = []): [string[], (ids: string[]) => void] {
  const [ticks, setTicks] = useState({ view, ids: [] as string[] });
  if (ticks.view !== view) setTicks({ view, ids: [] });

  return [shown.filter((id) => ticks.ids.includes(id)), (ids) => setTicks({ view, ids })];
}
