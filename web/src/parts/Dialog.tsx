import { Button, Group, Modal, Stack } from '@mantine/core';
import { type ReactNode, useEffect, useState } from 'react';
import { Refusal } from './Notice.tsx';

interface Props {
  title: string;
  onClose(): void;
  /** Without it the dialog only informs. */
  submit?: { label: string; isDangerous?: boolean; isDisabled?: boolean; onSubmit(): void };
  /** The change that `submit` makes. */
  progress?: { isPending: boolean; error: Error | null };
  children: ReactNode;
}

/** Open for as long as it is drawn, so each opening starts with fresh state. */
export function Dialog({ title, onClose, submit, progress, children }: Props): ReactNode {
  const [opener] = useState(document.activeElement as HTMLElement | null);
  useEffect(() => () => opener?.focus(), [opener]);

  return (
    <Modal opened onClose={onClose} title={title} size={540} returnFocus={false}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          if (!progress?.isPending) submit?.onSubmit();
        }}
      >
        <Stack gap="md">
          {children}
          <Refusal error={progress?.error} />
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose}>
              {submit ? 'Cancel' : 'Done'}
            </Button>
            {submit && (
              <Button
                type="submit"
                color={submit.isDangerous ? 'red' : undefined}
                disabled={submit.isDisabled}
                loading={progress?.isPending}
              >
                {submit.label}
              </Button>
            )}
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
