import { Checkbox, List, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Workflow } from '../../../src/definition/workflow.ts';
import { Dialog } from '../parts/Dialog.tsx';
import { Loaded } from '../parts/Loaded.tsx';
import { Notice } from '../parts/Notice.tsx';
import { api } from '../server/api.ts';
import { useChange } from '../server/changes.ts';
import { Differences } from './panels/Differences.tsx';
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

interface ImportProps {
  workflow: Workflow;
  imported: Workflow;
  onImport(workflow: Workflow): void;
  onClose(): void;
}

/** For a diagram that brings settings of its own. */
export function ImportDialog({ workflow, imported, onImport, onClose }: ImportProps): ReactNode {
  const [takesSettings, setTakesSettings] = useState(false);
  const onSubmit = (): void => onImport(takesSettings ? imported : { ...workflow, steps: imported.steps });

  return (
    <Dialog title="Import the diagram" onClose={onClose} submit={{ label: 'Replace the steps', onSubmit }}>
      <Text size="sm">The diagram also has settings that differ from this workflow's.</Text>
      <Differences before={workflow} after={{ ...imported, steps: workflow.steps }} />
      <Checkbox
        label="Replace these settings too"
        checked={takesSettings}
        onChange={({ target }) => setTakesSettings(target.checked)}
      />
    </Dialog>
  );
}
