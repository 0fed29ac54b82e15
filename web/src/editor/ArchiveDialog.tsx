import { List, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Dialog } from '../parts/Dialog.tsx';
import { Loaded } from '../parts/Loaded.tsx';
import { Notice } from '../parts/Notice.tsx';
import { api } from '../server/api.ts';
import { useChange } from '../server/changes.ts';
import type { Session } from './session.ts';

export function ArchiveDialog({ session, onClose }: { session: Session; onClose(): void }): ReactNode {
  const { id, name } = session.stored;
  const callers = useQuery({
    queryKey: ['workflow-callers', id],
    queryFn: () => api.listWorkflowCallers({ id }),
    gcTime: 0,
  });
  const archive = useChange(() => api.setWorkflowArchived({ id, isArchived: true }), {
    onSuccess(draft) {
      session.reopen(draft);
      onClose();
    },
  });

  return (
    <Dialog
      title={`Archive ${name}?`}
      onClose={onClose}
      progress={archive}
      submit={{ label: 'Archive', isDangerous: true, isDisabled: !callers.data, onSubmit: archive.mutate }}
    >
      <Text size="sm">Nobody can then start it. Its runs go on, and it can be brought back.</Text>
      <Loaded query={callers}>
        {({ items }) =>
          items.length > 0 && (
            <Notice tone="warn">
              These workflows run it, and cannot be published again while it is archived:
              <List size="sm">
                {items.map((caller) => (
                  <List.Item key={caller.id}>{caller.name}</List.Item>
                ))}
              </List>
            </Notice>
          )
        }
      </Loaded>
    </Dialog>
  );
}
