import { Text, UnstyledButton } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Dialog } from '../../parts/Dialog.tsx';
import { api, type Run, type RunStep } from '../../server/api.ts';
import { useChange } from '../../server/changes.ts';
import { LastingEffects } from './Effects.tsx';

export function ReviseButton({ run, step }: { run: Run; step: RunStep }): ReactNode {
  const [isOpen, { open, close }] = useDisclosure();
  const {
    stepIndex,
    stepDefinition: { title },
  } = step;
  const revise = useChange(() => api.reviseRun({ id: run.id, stepIndex }), { onSuccess: close });
  const undone = run.steps.filter((each) => each.stepIndex >= stepIndex);

  return (
    <>
      <UnstyledButton className="link" fz="xs" p={3} aria-label={`Revise ${title}`} onClick={open}>
        Revise
      </UnstyledButton>
      {isOpen && (
        <Dialog
          title={`Redo "${title}"?`}
          onClose={close}
          progress={revise}
          submit={{ label: 'Redo this step', onSubmit: revise.mutate }}
        >
          <Text size="sm">
            The run goes back to this step, and the steps after it are cancelled.
            {!undone.some(({ performed }) => performed) && ' None of them has changed anything.'}
          </Text>
          <LastingEffects steps={undone} />
        </Dialog>
      )}
    </>
  );
}
