import { Button, Text, Textarea } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import { Dialog } from '../../parts/Dialog.tsx';
import { api, type Run } from '../../server/api.ts';
import { useChange } from '../../server/changes.ts';
import { LastingEffects } from './Effects.tsx';

function AbortDialog({ run, onClose }: { run: Run; onClose(): void }): ReactNode {
  const [reason, setReason] = useState('');
  const abort = useChange(() => api.abortRun({ id: run.id, reason: reason.trim() || undefined }), {
    onSuccess: onClose,
  });

  return (
    <Dialog
      title="Abort this run?"
      onClose={onClose}
      progress={abort}
      submit={{ label: 'Abort run', isDangerous: true, onSubmit: abort.mutate }}
    >
      <Text size="sm">The run ends here and cannot be resumed.</Text>
      <LastingEffects steps={run.steps} />
      <Textarea
        label="Reason"
        placeholder="Optional"
        autosize
        maxLength={2000}
        data-autofocus
        value={reason}
        onChange={({ target }) => setReason(target.value)}
      />
    </Dialog>
  );
}

export function AbortButton({ run }: { run: Run }): ReactNode {
  const [isOpen, { open, close }] = useDisclosure();

  return (
    <>
      <Button variant="default" onClick={open}>
        Abort
      </Button>
      {isOpen && <AbortDialog run={run} onClose={close} />}
    </>
  );
}
