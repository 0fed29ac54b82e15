import { Button } from '@mantine/core';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';

/** Without `onClick` it is disabled, as where a list is full. */
export function AddButton({ onClick, children }: { onClick?(): void; children: ReactNode }): ReactNode {
  return (
    <Button
      variant="default"
      h={28}
      w="fit-content"
      leftSection={<Plus size={13} />}
      disabled={!onClick}
      onClick={onClick}
    >
      {children}
    </Button>
  );
}
