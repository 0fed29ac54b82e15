import { Button, Group, Modal, Stack } from '@mantine/core';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Refusal } from './Notice.tsx';
import { Steady } from './Steady.tsx';

interface Props {
  title: string;
  onClose(): void;
  /** Without it the dialog only informs. */
  submit?: { label: string; isDangerous?: boolean; isDisabled?: boolean; onSubmit(): void };
  /** The change that `submit` makes. */
  progress?: { isPending: boolean; error: Error | null };
  isWide?: boolean;
  children: ReactNode;
}

/** What the dialog did may have removed or disabled the button that opened it. */
function returnFocusTo(opener: HTMLElement | null): void {
  opener?.focus();
  if (document.activeElement !== opener) document.querySelector('main')?.focus({ preventScroll: true });
}

/** Open for as long as it is drawn. A click beside it never closes it, and nothing does while its change is under way. */
export function Dialog({ title, onClose, submit, progress, isWide, children }: Props): ReactNode {
  const [opener] = useState(document.activeElement as HTMLElement | null);
  useEffect(() => () => returnFocusTo(opener), [opener]);

  // The button that was pressed may have given way to what came of it.
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body)
      form.current?.closest<HTMLElement>('[role="dialog"]')?.focus();
  });

  return (
    <Modal
      opened
      onClose={() => progress?.isPending || onClose()}
      title={title}
      size={isWide ? 760 : 540}
      returnFocus={false}
      closeOnClickOutside={false}
    >
      <form
        ref={form}
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          if (!progress?.isPending) submit?.onSubmit();
        }}
      >
        <Stack gap="md">
          {children}
          <Refusal error={progress?.error} />
          <Steady subject={String(Boolean(submit))}>
            <Group justify="flex-end" gap="xs">
              <Button variant="default" disabled={progress?.isPending} onClick={onClose}>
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
          </Steady>
        </Stack>
      </form>
    </Modal>
  );
}
