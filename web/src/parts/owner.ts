import { createContext } from 'react';
import type { Run } from '../server/api.ts';

/** The run or the request that a page shows, where its files and rows are asked for. A preview has none. */
export const Owner = createContext<
  ({ kind: 'runs' | 'approvals'; id: number } & Pick<Run, 'rowLabels'>) | undefined
>(undefined);
