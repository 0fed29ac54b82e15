import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { CountersignError } from '../../../src/doors/client/index.ts';
import { hasCode } from '../../../src/errors.ts';
import { goToSignIn, SIGN_IN } from './sign-out.ts';

/** A query whose key begins with this is read again whenever the server reports a change. */
export const LIVE = 'live';

/** For what changes with no report from the server, such as a trigger's standing or a token made by a command. */
export const POLLED = { refetchInterval: 3000, refetchOnWindowFocus: true };

function signInIfNeeded(error: Error): void {
  if (hasCode(error, 'unauthenticated') && location.pathname !== SIGN_IN.pathname) goToSignIn();
}

export const cache = new QueryClient({
  queryCache: new QueryCache({ onError: signInIfNeeded }),
  mutationCache: new MutationCache({ onError: signInIfNeeded }),
  defaultOptions: {
    queries: {
      // The server may be on this machine, so being offline is no reason to wait.
      networkMode: 'always',
      refetchOnWindowFocus: false,
      // The default copies key by key, which loses a column that is named `__proto__`.
      structuralSharing: (old, fresh) => (JSON.stringify(old) === JSON.stringify(fresh) ? old : fresh),
      retry: (failures, error) => failures < 1 && error instanceof CountersignError && error.retryable,
    },
    mutations: { networkMode: 'always' },
  },
});
