import { useDocumentVisibility } from '@mantine/hooks';
import { useEffect, useState } from 'react';
import { watchChanges } from '../../../src/doors/client/index.ts';
import { BASE_URL } from './api.ts';
import { cache, LIVE } from './cache.ts';

let isQueued = false;
let reading = Promise.resolve();

/** One round of reads at a time, and always one that begins after the last change. */
function readAgain(): void {
  if (isQueued) return;

  isQueued = true;
  reading = reading.then(async () => {
    const underWay = cache.getQueryCache().findAll({ queryKey: [LIVE], fetchStatus: 'fetching' });
    await Promise.allSettled(underWay.map((query) => query.promise));

    isQueued = false;
    await cache.invalidateQueries({ queryKey: [LIVE] });
  });
}

/** Returns false while the server is out of reach. A hidden tab lets go: browsers allow six connections to a host. */
export function useLiveUpdates(): boolean {
  const [isConnected, setConnected] = useState(true);
  const visibility = useDocumentVisibility();

  useEffect(() => {
    if (visibility === 'hidden') return;

    return watchChanges(BASE_URL.href, {
      onChange: readAgain,
      onConnection(isOpen) {
        setConnected(isOpen);
        // The stream also ends with the session, which this read finds out.
        if (!isOpen) cache.invalidateQueries({ queryKey: [LIVE, 'me'] });
      },
    });
  }, [visibility]);

  return isConnected;
}
