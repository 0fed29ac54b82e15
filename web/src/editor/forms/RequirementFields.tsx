import { Stack, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { requirementOf } from '../../../../src/definition/asides.ts';
import type { Requirement } from '../../../../src/definition/kinds/effect-keys.ts';
import { withoutUndefined } from '../model/edits.ts';
import { subjectsOf } from '../model/subjects.ts';
import { ConditionBuilder } from './ConditionBuilder.tsx';
import { Choice } from './inputs.tsx';
import { type StepForm, stepOptions } from './step-form.ts';
import { withPicker } from './ValuePicker.tsx';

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
      <Stack gap={8} role="group" aria-label="Requirement">
        <ConditionBuilder
          label={label}
          none="Always"
          when={requirement?.that}
          subjects={subjectsOf(step, outline)}
          collection={outline.collectionOf(step)}
          onChange={(that = '') => set({ that })}
        />
      </Stack>
      {requirement && (
        <>
          <TextInput
            {...withPicker('Otherwise, say', requirement.message, (message) => set({ message }))}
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
