import { ActionIcon, Stack, Text } from '@mantine/core';
import { X } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import { AddButton } from '../../parts/AddButton.tsx';

export function Rows({
  label,
  add,
  onAdd,
  children,
}: {
  label: string;
  add: string;
  onAdd?(): void;
  children: ReactNode;
}): ReactNode {
  return (
    <Stack gap={6} role="group" aria-label={label}>
      <Text size="sm" fw={500}>
        {label}
      </Text>
      {children}
      <AddButton onClick={onAdd}>{add}</AddButton>
    </Stack>
  );
}

/** The button may go with its row, so the focus moves to what holds the rows. */
function leaveRow({ currentTarget }: MouseEvent): void {
  const holder = currentTarget.parentElement?.parentElement;
  holder?.setAttribute('tabindex', '-1');
  holder?.focus({ preventScroll: true });
}

export function Row({
  label,
  isBare,
  onRemove,
  children,
}: {
  label: string;
  /** Without its frame. */
  isBare?: boolean;
  onRemove?(): void;
  children: ReactNode;
}): ReactNode {
  return (
    <Stack className={isBare ? undefined : 'editor-row'} gap={8} role="group" aria-label={label}>
      {children}
      {onRemove && (
        <ActionIcon
          variant="subtle"
          color="gray"
          size={24}
          aria-label={`Remove ${label}`}
          onClick={(event) => {
            leaveRow(event);
            onRemove();
          }}
        >
          <X size={13} />
        </ActionIcon>
      )}
    </Stack>
  );
}
