import { createContext } from 'react';

/** The run or the request that a page shows, where its files and rows are asked for. A preview has none. */
export const Owner = createContext<{ kind: 'runs' | 'approvals'; id: number } | undefined>(undefined);
