import { Button, Text, Textarea } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { Link, useNavigate } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { Dialog } from '../../parts/Dialog.tsx';
import { api } from '../../server/api.ts';
import { useChange } from '../../server/changes.ts';

type Target = { runId: number } | { activityId: number };

function UndoDialog({ target, onClose }: { target: Target; onClose(): void }): ReactNode {
  const [reason, setReason] = useState('');
  const navigate = useNavigate();
  const undo = useChange(() => api.undo({ ...target, reason }), {
    onSuccess: ({ approvalRequestId }) => navigate({ to: '/inbox', search: { approval: approvalRequestId } }),
  });

  return (
    <Dialog
      title={'runId' in target ? 'Undo this run?' : 'Undo this change?'}
      onClose={onClose}
      progress={undo}
      submit={{ label: 'Ask to undo', isDisabled: reason.trim() === '', onSubmit: undo.mutate }}
    >
      <Text size="sm">
        Nothing is written yet. The next page shows what will be taken back, what somebody has changed since,
        and what cannot be undone. It then waits for approval.
      </Text>
      <Textarea
        label="Reason"
        autosize
        maxLength={2000}
        data-autofocus
        value={reason}
        onChange={(event) => setReason(event.target.value)}
      />
    </Dialog>
  );
}

export function UndoButton({ target }: { target: Target }): ReactNode {
  const [isOpen, { open, close }] = useDisclosure();

  return (
    <>
      <Button variant="default" size={'runId' in target ? undefined : 'compact-xs'} onClick={open}>
        Undo
      </Button>
      {isOpen && <UndoDialog target={target} onClose={close} />}
    </>
  );
}

export function UndoLink({
  approvalRequestId,
  isOpen,
}: {
  approvalRequestId: number;
  isOpen: boolean;
}): ReactNode {
  return (
    <Link to="/inbox" search={{ approval: String(approvalRequestId) }} className="link">
      {isOpen ? 'Undo asked for in' : 'Undone by'} request {approvalRequestId}
    </Link>
  );
}
