import { Button } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { Run } from '../../server/api.ts';
import { BULK_WORDS, BulkDialog } from './BulkDialog.tsx';

/** Its dialog outlasts the button, which goes once the run has moved. */
export function MoveButton({ run }: { run: Run }): ReactNode {
  const [isOpen, { open, close }] = useDisclosure();

  return (
    <>
      {run.currentVersion !== undefined && !run.whyNotSteer && (
        <Button variant="default" onClick={open}>
          {BULK_WORDS.move.name}
        </Button>
      )}
      {isOpen && <BulkDialog action="move" filter={{ runIds: [run.id] }} onClose={close} />}
    </>
  );
}
