import { Textarea, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { requirementOf } from '../../../../src/definition/asides.ts';
import type { Requirement } from '../../../../src/definition/kinds/effect-keys.ts';
import { withoutUndefined } from '../model/edits.ts';
import { Choice } from './inputs.tsx';
import { type StepForm, stepOptions } from './step-form.ts';

/** With nothing but the test, the file has the short form. */
function asKey(requirement: Requirement): Requirement | string | undefined {
  const { that, message, otherwise } = requirement;

  return message === undefined && otherwise === undefined ? that || undefined : withoutUndefined(requirement);
}

export function RequirementFields({ step, patch, outline, label }: StepForm & { label: string }): ReactNode {
  const requirement = requirementOf(step);
  const set = (change: Partial<Requirement>): void =>
    patch({ require: asKey({ that: '', ...requirement, ...change }) });

  return (
    <>
      <Textarea
        label={label}
        classNames={{ input: 'editor-code' }}
        rows={2}
        spellCheck={false}
        value={requirement?.that ?? ''}
        onChange={({ target }) => set({ that: target.value })}
      />
      {requirement && (
        <>
          <TextInput
            label="Otherwise, say"
            placeholder="Such as Only a paid order can be refunded."
            value={requirement.message ?? ''}
            onChange={({ target }) => set({ message: target.value || undefined })}
          />
          <Choice
            label="Otherwise, go to"
            none="Fail the step"
            value={requirement.otherwise}
            options={stepOptions(outline)}
            onChange={(id) => set({ otherwise: id || undefined })}
          />
        </>
      )}
    </>
  );
}
