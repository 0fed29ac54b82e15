import { Button, Group, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Dialog } from '../parts/Dialog.tsx';
import { Loaded } from '../parts/Loaded.tsx';
import { Notice } from '../parts/Notice.tsx';
import { api } from '../server/api.ts';
import { announce, useChange } from '../server/changes.ts';
import type { Draft } from './editing.ts';
import { merge } from './model/merge.ts';
import { Differences } from './panels/Differences.tsx';
import type { Session } from './session.ts';

interface Props {
  session: Session;
  onClose(): void;
}

function WaysOn({ session, theirs, onClose }: Props & { theirs: Draft }): ReactNode {
  const { clashes } = merge(session.stored.definition, session.workflow, theirs.definition);

  function keepBoth(): void {
    session.combineWith(theirs);
    announce('Their changes are in. Look the draft over, and save it.');
    onClose();
  }

  function takeTheirs(): void {
    session.combineWith(theirs);
    session.adopt(theirs);
    onClose();
  }

  return (
    <>
      {clashes.length > 0 && (
        <Notice tone="warn">
          You have both changed {new Intl.ListFormat('en').format(clashes)}. There, “Keep both” takes theirs.
        </Notice>
      )}
      <Group gap="xs">
        <Button onClick={keepBoth}>Keep both</Button>
        <Button variant="default" onClick={takeTheirs}>
          Go on from theirs
        </Button>
      </Group>
    </>
  );
}

export function ConflictDialog({ session, onClose }: Props): ReactNode {
  const { id } = session.stored;
  const theirs = useQuery({ queryKey: ['newer-draft', id], queryFn: () => api.getDraft({ id }), gcTime: 0 });
  const overwrite = useChange(session.save, { onSuccess: onClose });

  return (
    <Dialog
      title="Someone else has changed this draft"
      onClose={onClose}
      isWide
      progress={overwrite}
      submit={{
        label: 'Replace theirs with mine',
        isDangerous: true,
        isDisabled: !theirs.data,
        onSubmit: () => overwrite.mutate(theirs.data?.revision),
      }}
    >
      <Text size="sm" c="dimmed">
        Your changes are not saved. This is what replacing theirs with yours would change.
      </Text>
      <Loaded query={theirs}>
        {(draft) => (
          <>
            <Differences before={draft.definition} after={session.workflow} />
            <WaysOn session={session} theirs={draft} onClose={onClose} />
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
