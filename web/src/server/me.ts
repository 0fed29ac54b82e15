import { createContext, useContext } from 'react';
import { may, type Power } from '../../../src/access/levels.ts';
import type { Me } from './api.ts';

export const MeContext = createContext<Me | undefined>(undefined);

export function useMe(): Me {
  const me = useContext(MeContext);
  if (!me) throw new Error('This screen must be inside the shell.');

  return me;
}

/** Decides only what is offered. The server checks every call. */
export function useMay(power: Power): boolean {
  return may(useMe(), power);
}
