import { Button, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Notice } from '../../parts/Notice.tsx';
import type { StepForm } from './step-form.ts';

/** What an imported diagram shows at this step, and the step does not do. */
export function UnresolvedNotes({ step: { unresolved = [] }, patch, isReadOnly }: StepForm): ReactNode {
  function resolve(note: string): void {
    const others = unresolved.filter((each) => each !== note);

    patch({ unresolved: others.length > 0 ? others : undefined });
  }

  return [...new Set(unresolved)].map((note) => (
    <Notice key={note} tone="warn">
      <Stack gap={6} align="flex-start">
        {note}
        <Button variant="default" disabled={isReadOnly} onClick={() => resolve(note)}>
          Mark as resolved
        </Button>
      </Stack>
    </Notice>
  ));
}
