import { useSessionStorage } from '@mantine/hooks';
import { useMe } from '../server/me.ts';

/** What somebody has typed for a task or a note. The tab keeps it, so that they can look elsewhere and come back. */
export function useDraft<Draft>(name: string, initial: Draft): [Draft, (draft: Draft) => void, () => void] {
  return useSessionStorage({
    key: `countersign-draft ${useMe().id} ${name}`,
    defaultValue: initial,
    getInitialValueInEffect: false,
    sync: false,
  });
}
