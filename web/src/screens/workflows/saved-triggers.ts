import { useRef, useState } from 'react';
import { api, type Workflow } from '../../server/api.ts';
import { cache } from '../../server/cache.ts';
import { announceFailure } from '../../server/changes.ts';

type Triggers = Workflow['triggers'];

async function send(id: string, change: Partial<Triggers>): Promise<void> {
  const queryKey = ['workflow', id];

  try {
    const saved = await api.updateTriggers({ id, ...change });
    await cache.cancelQueries({ queryKey });
    cache.setQueryData(queryKey, saved);
  } catch (error) {
    announceFailure(error as Error);
    await cache.invalidateQueries({ queryKey });
  }
}

/**
 * The screen shows the server's last answer with the unanswered changes on top. Changes are sent one by one, in the
 * order they were made, and each names only its own key. So once none is left, the screen is the server's state.
 */
export function useSavedTriggers({ id, triggers }: Workflow) {
  const [unanswered, setUnanswered] = useState<Partial<Triggers>[]>([]);
  const queue = useRef(Promise.resolve());
  const latest = cache.getQueryData<Workflow>(['workflow', id])?.triggers ?? triggers;

  function save(change: Partial<Triggers>): void {
    setUnanswered((changes) => [...changes, change]);
    queue.current = queue.current.then(async () => {
      await send(id, change);
      setUnanswered((changes) => changes.filter((each) => each !== change));
    });
  }

  return {
    triggers: Object.assign({}, latest, ...unanswered) as Triggers,
    save,
    isSaving: unanswered.length > 0,
  };
}
